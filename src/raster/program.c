#include "raster/program.h"

#include "base/embedded.h"
#include "base/error.h"
#include "raster/triangles.h"

static char *write_prelude(ProgramKey key)
{
    // In the order of their bits.
    static const char *const SWITCHES[] = {
        "POINT",        "LINE",         "BOX",          "MASK",          "NORMAL",
        "UV",           "TANGENT",      "SPRITE",       "SEGMENT",       "FLAT",
        "LIT_VERTICES", "LIT_PIXELS",   "TEXTURED",     "PIXEL_TEXTURE", "IMAGE",
        "BLENDED",      "ADDED",        "DEPTH_ONLY",   "KEEP_OPAQUE",   "KEEP_TRANSLUCENT",
        "KEEP_QUARTER", "KEEP_VISIBLE", "ORTHOGRAPHIC", "FOG",

        "SHINY",        "CLIPPED",      "PLANE_DEPTH",  "SURFACE_FINAL", "OUTPUT_NORMAL",
        "OUTPUT_ID",
    };
    static_assert(1 << (G_N_ELEMENTS(SWITCHES) - 1) == SWITCH_OUTPUT_ID,
                  "each switch needs a name");
    GString *prelude = g_string_new("#version 330 core\n"
                                    "#extension GL_ARB_shading_language_packing : enable\n"
                                    "#extension GL_ARB_shader_atomic_counters : enable\n"
                                    "#extension GL_ARB_texture_gather : enable\n");
    for (size_t i = 0; i < G_N_ELEMENTS(SWITCHES); i++)
        g_string_append_printf(prelude, "#define FB_%s %u\n", SWITCHES[i], key.switches >> i & 1);
    static const char *const MODES[] = { "PHYSICAL", "ENVIRONMENT", "TONE_MAPPED", "DEFERRED" };
    for (size_t i = 0; i < G_N_ELEMENTS(MODES); i++)
        g_string_append_printf(prelude, "#define FB_%s %u\n", MODES[i], key.modes >> i & 1);
    g_string_append_printf(prelude,
                           "#define FB_LOCALS %u\n#define FB_SPOTS %u\n#define FB_FALLOFFS %u\n"
                           "#define FB_SHADOWS %u\n#define FB_EACH_SHADOW(X)",
                           key.locals, key.spots, key.falloffs, key.shadows);
    for (int i = 0, map = 0; i < key.light_count; i++) {
        if (key.shadows >> i & 1)
            g_string_append_printf(prelude, " X(%d, %d)", i, map++);
    }
    g_string_append_c(prelude, '\n');
    int normal_slot = 2 + state_shape_slots(key.switches),
        uv_slot = normal_slot + !!(key.switches & STATE_NORMAL);
    g_string_append_printf(
        prelude,
        "#define FB_NORMAL_SLOT %d\n#define FB_UV_SLOT %d\n#define FB_TANGENT_SLOT %d\n"
        "#define FB_LIGHTS %d\n#define FB_SURFACE %d\n#define FB_UNIFORMS %d\n"
        "#define FB_TEXTURES %d\n#define FB_GUARD_BAND %d.0\n",
        normal_slot, uv_slot, uv_slot + 1, key.light_count, key.surface != nullptr,
        key.uniform_count, key.texture_count, GUARD_BAND);
    return g_string_free(prelude, false);
}

static void set_unit(GLuint program, const char *sampler, GLint unit)
{
    gl.Uniform1i(gl.GetUniformLocation(program, sampler), unit);
}

static void set_units(GLuint program, const char *samplers, GLint first, int count)
{
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_strdup_printf("%s[%d]", samplers, i);
        set_unit(program, name, first + i);
    }
}

Program program_make(ProgramKey key)
{
    g_autofree char *prelude = write_prelude(key);
    const char *interface = embedded_text("shaders/interface.glsl"),
               *lighting = embedded_text("shaders/lighting.glsl");
    g_autoptr(GString) for_vertices = g_string_new("#define FB_VARYING out\n");
    g_autoptr(GString) for_fragments = g_string_new("#define FB_VARYING in\n");
    uniforms_declare(key, for_vertices, for_fragments);
    const char *vertex[] = { prelude,
                             for_vertices->str,
                             interface,
                             key.switches & STATE_LIT_VERTICES ? lighting : "",
                             embedded_text(key.modes & MODE_DEFERRED ? "shaders/cover.vert"
                                                                     : "shaders/primitive.vert"),
                             nullptr };
    // The surface's own text comes last, so that its macros cannot reach ours.
    const char *fragment[] = { prelude,
                               for_fragments->str,
                               interface,
                               embedded_text("shaders/shadow.glsl"),
                               embedded_text("shaders/environment.glsl"),
                               key.switches & STATE_LIT_PIXELS || key.modes & MODE_PHYSICAL
                                   ? lighting
                                   : "",
                               embedded_text("shaders/marks.glsl"),
                               embedded_text("shaders/surface.glsl"),
                               embedded_text("shaders/primitive.frag"),
                               key.surface,
                               nullptr };
    g_autoptr(GString) log = g_string_new("");
    Program program = { key, .id = program_build(vertex, fragment, log) };
    if (!program.id)
        die("the GL driver rejected a shader: %s", log->str);
    for (Uniform uniform = 0; uniform < UNIFORM_COUNT; uniform++)
        program.locations[uniform] = gl.GetUniformLocation(program.id, uniform_name(uniform));
    program.clip_location = gl.GetUniformLocation(program.id, "fb_clip");
    gl.UseProgram(program.id);
    set_unit(program.id, "fb_image", UNIT_IMAGE);
    set_unit(program.id, "fb_masks", UNIT_MASKS);
    set_unit(program.id, "fb_fragment_list", UNIT_FRAGMENTS);
    set_unit(program.id, "fb_atlas", UNIT_ATLAS);
    set_units(program.id, "fb_textures", UNIT_SURFACE, key.texture_count);
    set_units(program.id, "fb_shadow_maps", UNIT_SHADOWS, key.light_count);
    return program;
}

void program_set(const Program *program, Uniform uniform, const vec4s *values)
{
    if (program->locations[uniform] >= 0)
        gl.Uniform4fv(program->locations[uniform], uniform_length(program->key, uniform),
                      values->raw);
}
