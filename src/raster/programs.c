#include "raster/programs.h"

#include "base/embedded.h"
#include "gl/objects.h"
#include "resource/texture.h"

// Switches beyond the paint's flags.
enum {
    SHADER_FLAGS = PAINT_LIT | PAINT_TEXTURED | PAINT_FLAT | PAINT_BLENDED | PAINT_ADDED,
    DEPTH_ONLY = 1 << 8,
    LOCAL_LAMPS = 1 << 9,
    SHINY = 1 << 10,
    ORTHOGRAPHIC = 1 << 11,
    FOGGY = 1 << 12,
    LAMP_COUNT_SHIFT = 13,
};

typedef struct {
    uint32_t switches;
    GLuint id;
    GLint projection, material, lamps, fog;
    // What its uniforms now hold.
    uint64_t pass, tile;
    uint32_t style;
} Program;

static uint32_t switches_for(const Soup *soup, Paint paint, bool depth_only)
{
    if (depth_only)
        return (paint.flags & SHADER_FLAGS & ~(uint32_t)PAINT_LIT) | DEPTH_ONLY;
    uint32_t switches =
        (paint.flags & SHADER_FLAGS) | (soup->list->fog.end > soup->list->fog.start ? FOGGY : 0);
    if (!(paint.flags & PAINT_LIT))
        return switches;
    const Style *style = &soup->list->styles.items[paint.style];
    const Lighting *lighting = style_lighting(soup->list, style);
    for (uint32_t i = 0; i < lighting->lamp_count; i++)
        switches |= lighting->lamps[i].is_local != 0 ? LOCAL_LAMPS : 0;
    if (!is_zero(style->material.specular))
        switches |= SHINY | (soup->projection.perspective ? 0 : ORTHOGRAPHIC);
    return switches | lighting->lamp_count << LAMP_COUNT_SHIFT;
}

static Program build(uint32_t switches)
{
    static const struct {
        const char *name;
        uint32_t bit;
    } NAMES[] = {
        { "LIT_VERTICES", PAINT_LIT_VERTICES },
        { "LIT_PIXELS", PAINT_LIT_PIXELS },
        { "TEXTURED", PAINT_TEXTURED },
        { "BLENDED", PAINT_BLENDED },
        { "ADDED", PAINT_ADDED },
        { "DEPTH_ONLY", DEPTH_ONLY },
        { "LOCAL_LAMPS", LOCAL_LAMPS },
        { "SHINY", SHINY },
        { "ORTHOGRAPHIC", ORTHOGRAPHIC },
        { "FOGGY", FOGGY },
    };
    g_autoptr(GString) prelude = g_string_new("#version 330 core\n");
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
        g_string_append_printf(prelude, "#define %s %d\n", NAMES[i].name,
                               (switches & NAMES[i].bit) != 0);
    g_string_append_printf(prelude, "#define LAMPS %u\n#define INTERPOLATION %s\n",
                           switches >> LAMP_COUNT_SHIFT, switches & PAINT_FLAT ? "flat" : "smooth");

    const char *lighting = embedded_text("shaders/lighting.glsl");
    const char *vertex[] = { prelude->str, switches & PAINT_LIT_VERTICES ? lighting : "",
                             embedded_text("shaders/mesh.vert"), NULL };
    const char *fragment[] = { prelude->str, switches & PAINT_LIT_PIXELS ? lighting : "",
                               embedded_text("shaders/mesh.frag"), NULL };
    g_autoptr(GString) log = g_string_new("");
    GLuint id = program_build(vertex, fragment, log);
    if (!id)
        die("the GL driver rejected our shaders: %s", log->str);
    return (Program){ .switches = switches,
                      .id = id,
                      .projection = gl.GetUniformLocation(id, "projection"),
                      .material = gl.GetUniformLocation(id, "material"),
                      .lamps = gl.GetUniformLocation(id, "lamps"),
                      .fog = gl.GetUniformLocation(id, "fog") };
}

static Program *find_program(uint32_t switches)
{
    static ARRAY(Program) programs;
    array_each (program, &programs) {
        if (program->switches == switches)
            return program;
    }
    array_push(&programs, build(switches));
    return array_last(&programs);
}

static vec4s packed(FbVec3 v, float w)
{
    return glms_vec4(to_cglm(v), w);
}

// In the layout of shaders/lighting.glsl.
static void set_lighting(const Program *program, const Soup *soup, const Style *style)
{
    const Lighting *lighting = style_lighting(soup->list, style);
    const Material *material = &style->material;
    vec3s ambient = glms_vec3_mul(to_cglm(material->ambient), to_cglm(lighting->ambient));
    vec4s surface[] = { glms_vec4(ambient, 0), packed(material->diffuse, 0),
                        packed(material->specular, material->shininess),
                        packed(material->emissive, 0) };
    gl.Uniform4fv(program->material, G_N_ELEMENTS(surface), surface->raw);

    const mat4s *view = &soup->list->camera.view;
    vec4s lamps[MAX_LIGHTS][4] = { 0 };
    for (uint32_t i = 0; i < lighting->lamp_count; i++) {
        const Lamp *lamp = &lighting->lamps[i];
        FbVec3 position = lamp->is_local != 0 ? transform_point(view, lamp->position)
                                              : transform_direction(view, lamp->position);
        lamps[i][0] = packed(lamp->color, lamp->linear_falloff);
        lamps[i][1] = packed(position, lamp->is_local);
        lamps[i][2] = packed(transform_direction(view, lamp->axis), lamp->rim_cosine);
        lamps[i][3] = (vec4s){ { lamp->concentration, lamp->quadratic_falloff } };
    }
    gl.Uniform4fv(program->lamps, (GLsizei)(4 * lighting->lamp_count), lamps[0]->raw);
}

static void set_fog(const Program *program, const Fog *fog)
{
    vec4s values[] = { packed(fog->color, 0), packed(fb_vec3(fog->start, fog->end, 0), 0) };
    gl.Uniform4fv(program->fog, G_N_ELEMENTS(values), values->raw);
}

static void bind_texture(FbTexture handle)
{
    static ARRAY(GLuint) textures;
    while (textures.count <= handle.id)
        array_push(&textures, 0);
    GLuint *texture = &textures.items[handle.id];
    if (*texture) {
        gl.BindTexture(GL_TEXTURE_2D, *texture);
        return;
    }
    // Premultiplied, so that filtering cannot bleed the colour of clear texels.
    const Image *source = &texture_find(scene_resources(), handle)->image;
    g_auto(Image) image = { 0 };
    image_resize(&image, source->width, source->height);
    memcpy(image.pixels, source->pixels, image_area(source) * sizeof(Pixel));
    image_premultiply(&image);
    *texture = texture_bind_new();
    texture_fill_mipmapped(&image);
}

void programs_use(const Soup *soup, Paint paint, bool depth_only, const mat4s *projection,
                  uint64_t pass, uint64_t tile)
{
    Program *program = find_program(switches_for(soup, paint, depth_only));
    const Style *style = &soup->list->styles.items[paint.style];
    if (paint.flags & PAINT_TEXTURED)
        bind_texture(style->texture);
    gl.UseProgram(program->id);
    if (program->tile != tile)
        gl.UniformMatrix4fv(program->projection, 1, GL_FALSE, projection->raw[0]);
    if (program->switches & PAINT_LIT && (program->pass != pass || program->style != paint.style))
        set_lighting(program, soup, style);
    if (program->switches & FOGGY && program->pass != pass)
        set_fog(program, &soup->list->fog);
    program->pass = pass;
    program->tile = tile;
    program->style = paint.style;
}
