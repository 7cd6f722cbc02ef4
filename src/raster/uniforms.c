#include "raster/uniforms.h"

const char *uniform_name(Uniform uniform)
{
    static const char *const NAMES[UNIFORM_COUNT] = {
        "fb_tile",     "fb_fragments", "fb_camera",  "fb_plane",       "fb_image_size", "fb_fog",
        "fb_material", "fb_lights",    "fb_shadows", "fb_environment", "fb_uniforms",   "fb_id"
    };
    return NAMES[uniform];
}

int uniform_length(ProgramKey key, Uniform uniform)
{
    const int lengths[UNIFORM_COUNT] = {
        [UNIFORM_TILE] = 2,
        [UNIFORM_FRAGMENTS] = !!(key.modes & MODE_DEFERRED),
        [UNIFORM_CAMERA] = 2,
        [UNIFORM_PLANE] = !!(key.switches & SWITCH_PLANE_DEPTH),
        [UNIFORM_IMAGE_SIZE] = !!(key.switches & STATE_TEXTURED),
        [UNIFORM_FOG] = key.switches & SWITCH_FOG ? 2 : 0,
        [UNIFORM_MATERIAL] = key.modes & MODE_PHYSICAL  ? 1
                             : key.switches & STATE_LIT ? 4
                                                        : 0,
        [UNIFORM_LIGHTS] = 4 * key.light_count,
        [UNIFORM_SHADOWS] = 5 * __builtin_popcount(key.shadows),
        [UNIFORM_ENVIRONMENT] = key.modes & MODE_ENVIRONMENT ? 3 : 0,
        [UNIFORM_SURFACE] = key.uniform_count,
        [UNIFORM_ID] = !!(key.switches & SWITCH_OUTPUT_ID),
    };
    return lengths[uniform];
}

// Mesa 22's llvmpipe gathers a uniform lane by lane each time that a fragment reads it, which can
// take longer than the lighting. So as many as there is room for reach fragments as flat varyings.
// The linker drops those that no fragment reads.
void uniforms_declare(ProgramKey key, GString *vertex, GString *fragment)
{
    enum { VARYINGS = 31 };
    int room = VARYINGS - (key.modes & MODE_DEFERRED ? 0 : state_slots(key.switches) + 1);
    g_autoptr(GString) copies = g_string_new("");
    for (Uniform uniform = 0; uniform < UNIFORM_COUNT; uniform++) {
        const char *name = uniform_name(uniform);
        int length = uniform_length(key, uniform);
        if (length == 0)
            continue;
        g_string_append_printf(vertex, "uniform vec4 %s[%d];\n", name, length);
        if (length > room) {
            g_string_append_printf(fragment, "uniform vec4 %s[%d];\n", name, length);
            continue;
        }
        room -= length;
        g_string_append_printf(vertex, "flat out vec4 %s_passed[%d];\n", name, length);
        g_string_append_printf(copies, " %s_passed = %s;", name, name);
        g_string_append_printf(fragment, "flat in vec4 %s_passed[%d];\n#define %s %s_passed\n",
                               name, length, name, name);
    }
    g_string_append_printf(vertex, "#define FB_PASS_UNIFORMS%s\n", copies->str);
}
