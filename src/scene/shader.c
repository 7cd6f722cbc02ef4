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
    return NULL;
}

ShaderInput *shader_input(const Shader *shader, const char *sampler)
{
    array_each (input, &shader->inputs) {
        if (g_str_equal(input->sampler, sampler))
            return input;
    }
    return NULL;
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
            array_push(params, (Param){ spec, g_strdup(uniform->initializer), NULL, true });
        }
    }
    return true;
}

char *shader_source(const Shader *shader)
{
    static const char *const SAMPLERS[] = { "sampler2D", "samplerCube", "sampler3D" };
    GString *source = g_string_new("");
    g_string_printf(source, "#version %d core\n%s#define FB_ROLE %d\n#define FB_HAS_LOOPS %d\n%s",
                    shader->version, shader->extensions->str, shader->role, shader->has_loops,
                    embedded_text("shaders/user_before.glsl"));
    array_each (uniform, &shader->uniforms) {
        const ShaderInput *input = shader_input(shader, uniform->name);
        g_autofree char *size = uniform->is_array ? g_strdup_printf("[%d]", uniform->length) : NULL;
        if (uniform->is_implicit)
            g_string_append_printf(source, "uniform %s %s%s;\n",
                                   input ? SAMPLERS[input->shape] : uniform->type, uniform->name,
                                   size ?: "");
    }
    g_string_append_printf(source, "#line %d\n%s%s", FIRST_LINE, shader->code->str,
                           embedded_text("shaders/user_after.glsl"));
    return g_string_free(source, false);
}

bool shader_fail_to_compile(const Shader *shader, const char *log)
{
    return glsl_fail_with_log(shader->path, log, &shader->origins, FIRST_LINE);
}
