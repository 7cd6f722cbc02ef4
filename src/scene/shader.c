#include "scene/shader.h"

#include "base/embedded.h"
#include "scene/glsl_log.h"
#include "scene/shader_uniforms.h"

#include <math.h>

enum { FIRST_LINE = 100000 }; // of the user's, as the compiler counts: past all of our own

void shader_free(Shader *shader)
{
    array_free(&shader->inputs);
    array_free(&shader->uniforms);
    array_free(&shader->origins);
    g_string_free(shader->extensions, true);
    g_string_free(shader->code, true);
    g_hash_table_destroy(shader->used);
    g_hash_table_destroy(shader->declared);
    g_free(shader);
}

bool shader_reads_size(const Shader *shader, const char *sampler)
{
    return shader_uses(shader, sampler_size_uniform(sampler));
}

ShaderUniform *shader_uniform(const Shader *shader, const char *name)
{
    array_each (uniform, &shader->uniforms) {
        if (g_str_equal(uniform->name, name))
            return uniform;
    }
    return nullptr;
}

ShaderInput *shader_input(const Shader *shader, const char *sampler)
{
    array_each (input, &shader->inputs) {
        if (g_str_equal(input->sampler, sampler))
            return input;
    }
    return nullptr;
}

ShaderInput *shader_add_input(Shader *shader, const char *sampler)
{
    if (!shader_input(shader, sampler))
        array_push(&shader->inputs, (ShaderInput){ .sampler = g_intern_string(sampler) });
    return shader_input(shader, sampler);
}

Size shader_size(const Shader *shader, Size frame)
{
    if (shader->role == SHADER_CUBE)
        return (Size){ SHADER_CUBE_SIDE, SHADER_CUBE_SIDE };
    double scale = shader->scale > 0 ? shader->scale : 1;
    return shader->size.width
               ? shader->size
               : (Size){ (int)fmax(frame.width * scale, 1), (int)fmax(frame.height * scale, 1) };
}

// Such as u_tex0Resolution, which comes with a texture.
static bool is_texture_size(const Shader *shader, const char *name)
{
    g_autofree char *texture =
        g_strndup(name, strlen(name) - MIN(strlen(name), strlen("Resolution")));
    const ShaderUniform *sampler = shader_uniform(shader, texture);
    return sampler && g_str_has_prefix(sampler->type, "sampler") &&
           sampler_size_uniform(texture) == name;
}

bool shader_add_params(const Shader *shader, Params *params)
{
    static const struct {
        const char *name;
        FbParamType type;
    } TYPES[] = { { "float", FB_PARAM_FLOAT }, { "int", FB_PARAM_INT },   { "uint", FB_PARAM_INT },
                  { "bool", FB_PARAM_BOOL },   { "vec2", FB_PARAM_VEC2 }, { "vec3", FB_PARAM_VEC3 },
                  { "vec4", FB_PARAM_VEC4 } };
    array_each (uniform, &shader->uniforms) {
        const StandardUniform *standard = standard_uniform(uniform->name);
        if (standard && !standard_uniform_add_param(standard, params))
            return false;
        if (uniform->is_array || standard || is_texture_size(shader, uniform->name) ||
            params_find(params, uniform->name))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
            if (!g_str_equal(TYPES[i].name, uniform->type))
                continue;
            // Its default, if it has one, is an expression that only the compiler can work out.
            FbParam spec = { uniform->name, g_new0(float, 4),    TYPES[i].type,
                             .help = "",    .min = uniform->min, .max = uniform->max };
            if (g_str_equal(uniform->type, "uint") && spec.max == 0)
                spec.max = INT_MAX;
            array_push(params, (Param){ spec, g_strdup(uniform->initializer), nullptr, true });
        }
    }
    return true;
}

static void declare_implicit_uniform(GString *source, const Shader *shader,
                                     const ShaderUniform *uniform)
{
    static const char *const SAMPLERS[] = { "sampler2D", "samplerCube", "sampler3D" };
    const ShaderInput *input = shader_input(shader, uniform->name);
    g_string_append_printf(source, "uniform %s %s", input ? SAMPLERS[input->shape] : uniform->type,
                           uniform->name);
    if (uniform->is_array)
        g_string_append_printf(source, "[%d]", uniform->length);
    g_string_append(source, ";\n");
}

char *shader_source(const Shader *shader)
{
    static const char *const ROLES[] = { "IMAGE", "BUFFER", "CUBE", "SURFACE" };
    bool is_surface = shader->role == SHADER_SURFACE;
    GString *source = g_string_new("");
    if (!is_surface)
        g_string_printf(source, "#version %d core\n%s", shader->version, shader->extensions->str);
    g_string_append_printf(
        source, "#define FB_ROLE_%s\n#define FB_HAS_LOOPS %d\n%s%s", ROLES[shader->role],
        shader->has_loops,
        embedded_text(is_surface ? "shaders/user_surface.glsl" : "shaders/user_pass.glsl"),
        embedded_text("shaders/user_before.glsl"));
    array_each (uniform, &shader->uniforms) {
        if (uniform->is_implicit && is_surface)
            g_string_append(source, uniform->on_surface);
        else if (uniform->is_implicit)
            declare_implicit_uniform(source, shader, uniform);
    }
    g_string_append_printf(source, "\n#line %d\n%s%s", FIRST_LINE, shader->code->str,
                           embedded_text("shaders/user_after.glsl"));
    return g_string_free(source, false);
}

bool shader_fail_to_compile(const Shader *shader, const char *log)
{
    return glsl_fail_with_log(shader->path, log, &shader->origins, FIRST_LINE);
}
