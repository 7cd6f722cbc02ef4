#include "render/shading.h"

#include "base/error.h"
#include "scene/shader_api.h"
#include "scene/shader_uniforms.h"

static bool fail_for_sampler(const char *name)
{
    if (g_str_has_prefix(name, "u_buffer") || g_str_has_prefix(name, "u_doubleBuffer"))
        return fail("it reads %s, but has no branch for %sBUFFER_%s to draw that", name,
                    name[2] == 'd' ? "DOUBLE_" : "", name + strcspn(name, G_CSET_DIGITS));
    int channel = channel_of(name);
    fail("it reads %s, which needs --texture %s=FILE.png", name,
         channel < 0 ? name : name + strlen(name) - 1);
    return g_str_has_prefix(name, "iChannel") &&
           fail_advice("for a buffer, write #%s \"file://OTHER.glsl\" or \"self\"", name);
}

static bool is_input_size(const Shader *shader, const char *name)
{
    array_each (input, &shader->inputs) {
        if (g_str_equal(sampler_size_uniform(input->sampler), name))
            return true;
    }
    return false;
}

// One that we do not know has become a uniform.
static bool check_varying(const Shader *shader, const char *name)
{
    return shader_uniform(shader, name) || !g_hash_table_contains(shader->declared, name) ||
           fail("nothing feeds the varying %s; flipbook feeds v_texcoord, vTexCoord, vUv, "
                "v_position, v_normal and v_color",
                name);
}

// `name` is one that the compiled shader reads.
static bool check_uniform(const Fragment *fragment, const PreparedRecipe *prepared,
                          const Shader *shader, const char *name)
{
    static const char *const SHAPES[] = { "a flat picture", "a cube map", "a volume" };
    int shape = fragment_sampler_shape(fragment, name);
    const ShaderInput *input = shader_input(shader, name);
    const ShaderUniform *uniform = shader_uniform(shader, name);
    const Param *param = params_find(&prepared->scene.params, name);
    if (shape >= 0 && !input)
        return fail_for_sampler(name);
    if (shape >= 0)
        return shape == (int)input->shape || fail("it reads %s as %s, but is given %s", name,
                                                  SHAPES[shape], SHAPES[input->shape]);
    if (standard_uniform(name) || g_str_has_prefix(name, "fb_") || is_input_size(shader, name))
        return true;
    if (!check_varying(shader, name))
        return false;
    if ((uniform && uniform->initializer) ||
        (param && param->spec.type != FB_PARAM_FILE && (param->text || !param->is_uniform)))
        return true;
    if (param)
        return fail(
            "the uniform %s has no value; give it one in the shader, or with --set %s=VALUE", name,
            name);
    return fail("nothing can set the uniform %s; give it a value in the shader", name);
}

static bool check_uniforms(const Fragment *fragment, const PreparedRecipe *prepared,
                           const Shader *shader)
{
    if (shader->inputs.count > SHADER_TEXTURE_UNITS)
        return fail("it has more than the limit of %d textures", SHADER_TEXTURE_UNITS);
    // Samplers come first, as a texture brings its size with it.
    const GPtrArray *names = fragment_uniforms(fragment);
    for (int samplers = 1; samplers >= 0; samplers--) {
        for (guint i = 0; i < names->len; i++) {
            if (samplers == (fragment_sampler_shape(fragment, names->pdata[i]) >= 0) &&
                !check_uniform(fragment, prepared, shader, names->pdata[i]))
                return false;
        }
    }
    return true;
}

static Fragment *compile(const Shader *shader)
{
    g_autoptr(GString) log = g_string_new("");
    g_autofree char *source = shader_source(shader);
    Fragment *fragment = fragment_build(source, log);
    if (!fragment)
        shader_fail_to_compile(shader, log->str);
    return fragment;
}

bool shading_check_surfaces(const PreparedRecipe *prepared)
{
    array_each (resource, &prepared->scene.resources->objects) {
        if (resource->type != &SCENE_SHADER_RESOURCE)
            continue;
        const Shader *shader = ((const SceneShader *)resource->object)->alone;
        const Fragment *fragment = compile(shader);
        if (!fragment)
            return false;
        const GPtrArray *names = fragment_uniforms(fragment);
        for (guint i = 0; i < names->len; i++) {
            if (!check_varying(shader, names->pdata[i]))
                return fail_within("%s", shader->path);
        }
    }
    return true;
}

Fragment *shading_open(const PreparedRecipe *prepared, const Shader *shader)
{
    Fragment *fragment = compile(shader);
    if (!fragment)
        return nullptr;
    if (!check_uniforms(fragment, prepared, shader)) {
        fail_within("%s", shader->path);
        return nullptr;
    }
    array_each (param, &prepared->scene.params) {
        double value[4];
        param_numbers(param, value);
        if ((param->text || !param->is_uniform) && param->spec.type != FB_PARAM_FILE)
            fragment_set(fragment, param->spec.name, value);
    }
    return fragment;
}

void shading_set_standard(const Fragment *fragment, const PreparedRecipe *prepared, Size size,
                          FbTime time)
{
    Host host = { &prepared->scene.params, prepared->recipe.seed, prepared->clock.seconds_per_frame,
                  time };
    for (const StandardUniform *uniform = STANDARD_UNIFORMS; uniform->name; uniform++) {
        double value[4];
        standard_value(uniform, &host, size, value);
        fragment_set(fragment, uniform->name, value);
    }
}

void shading_set_input(const Fragment *fragment, const ShaderInput *input, int slot,
                       ShaderTexture *texture)
{
    const Texels *layout = &texture->layout;
    if (fragment_sampler_shape(fragment, input->sampler) >= 0)
        fragment_set(fragment, input->sampler,
                     (double[4]){ shader_texture_bind(texture, slot, input->state) });
    if (input->kind != INPUT_BLACK)
        fragment_set(fragment, sampler_size_uniform(input->sampler),
                     (double[4]){ layout->width, layout->height,
                                  layout->shape == SHAPE_3D ? layout->depth : 1 });
}
