// fb_shader and fb_post: gathers a shader's uniforms into a surface for the canvas.
#include "base/suggest.h"
#include "canvas/draw.h"
#include "canvas/layers.h"
#include "scene/shader_api.h"
#include "scene/shader_surface.h"

// One call of fb_shader or fb_post.
typedef struct {
    FbCanvas *canvas;
    const char *caller;
    const Shader *shader;
    const FbUniform *given;
    FbTexture picture; // for fb_post

    vec4s values[SURFACE_MAX_UNIFORMS];
    Sampler samplers[SURFACE_MAX_TEXTURES];
    size_t value_count, sampler_count;
} Call;

static void check_given(const Call *call, const FbUniform *given)
{
    const ShaderUniform *uniform = shader_uniform(call->shader, given->name);
    if (!uniform) {
        g_autoptr(GPtrArray) known = g_ptr_array_new();
        array_each (other, &call->shader->uniforms)
            g_ptr_array_add(known, (void *)other->name);
        g_ptr_array_add(known, nullptr);
        fail_unknown("uniform", given->name, (const char *const *)known->pdata);
        die("%s: %s", call->caller, error_last()->message);
    }
    int wanted = uniform_components(uniform);
    bool is_color_for_vec3 = wanted == 3 && given->components == 4 && !given->items;
    if ((wanted != given->components && !is_color_for_vec3) || given->count > uniform->length)
        die("%s: the uniform %s is %s %s, which does not fit what it was given", call->caller,
            given->name, uniform->is_array ? "an array of" : "a", uniform->type);
}

static const FbUniform *find_given(const Call *call, const char *name)
{
    const FbUniform *found = nullptr;
    for (const FbUniform *given = call->given; given->name; given++)
        found = g_str_equal(given->name, name) ? given : found;
    return found;
}

// Zero if it has none.
static FbTexture texture_for(const Call *call, const char *sampler)
{
    const FbUniform *given = find_given(call, sampler);
    bool is_picture = sampler == channel_sampler(0) || g_str_equal(sampler, "u_scene");
    return given ? given->texture : is_picture ? call->picture : (FbTexture){};
}

static void fill_sampler(Call *call, const ShaderUniform *uniform)
{
    Sampler sampler = call->canvas->pen.style.sampler;
    sampler.texture = texture_for(call, uniform->name);
    if (!sampler.texture.id)
        die("%s: the shader reads %s; give it fb_uniform(\"%s\", texture)", call->caller,
            uniform->name, uniform->name);
    bool is_picture = sampler.texture.id == call->picture.id;
    if (is_picture && sampler.filter == FB_FILTER_SMOOTH && !call->shader->picks_mipmaps)
        sampler.filter = FILTER_BILINEAR;
    FbWrap usual = is_picture ? FB_WRAP_CLAMP : FB_WRAP_REPEAT;
    sampler.wrap_u = sampler.wrap_u == FB_WRAP_AUTO ? usual : sampler.wrap_u;
    sampler.wrap_v = sampler.wrap_v == FB_WRAP_AUTO ? usual : sampler.wrap_v;
    call->samplers[call->sampler_count++] = sampler;
}

static vec4s size_of(const Call *call, FbTexture texture)
{
    Size size = call->canvas->viewpoint.output;
    if (texture.id & TEXTURE_IS_TARGET) {
        const Frame *frame = call->canvas->layers->frame;
        TargetId id = CLAMP(texture.id & ~TEXTURE_IS_TARGET, 1, frame->targets.count);
        size = target_size(frame_target(frame, id), size);
        return (vec4s){ { (float)size.width, (float)size.height, 1 } };
    }
    FbSize loaded = fb_texture_size(texture);
    return (vec4s){ { (float)loaded.width, (float)loaded.height, 1 } };
}

// Fills in iChannelResolution, or such as u_tex0Resolution. Returns whether it is one of those.
static bool fill_sizes(const Call *call, const ShaderUniform *uniform, vec4s *values)
{
    bool is_size = false;
    array_each (sampler, &call->shader->uniforms) {
        const char *name = sampler_size_uniform(sampler->name), *index = strchr(name, '[');
        FbTexture texture =
            uniform_components(sampler) == 0 ? texture_for(call, sampler->name) : (FbTexture){};
        int element = index ? channel_of(sampler->name) : 0;
        bool matches =
            index ? g_str_equal(uniform->name, "iChannelResolution") : name == uniform->name;
        if (texture.id && matches && element < uniform->length) {
            values[element] = size_of(call, texture);
            is_size = true;
        }
    }
    return is_size;
}

// Returns false if nothing gives it a value.
static bool fill_value(const Call *call, const ShaderUniform *uniform, vec4s *values)
{
    const FbUniform *given = find_given(call, uniform->name);
    if (given) {
        for (int i = 0; i < given->count; i++)
            memcpy(&values[i], (given->items ?: given->value) + (size_t)i * given->components,
                   sizeof(float) * (size_t)given->components);
        return true;
    }
    if (g_str_has_suffix(uniform->name, "Resolution") && fill_sizes(call, uniform, values))
        return true;
    const Host *host = &shader_caller(scene_resources())->host;
    const StandardUniform *standard = standard_uniform(uniform->name);
    const Param *param = params_find(host->params, uniform->name);
    double value[4];
    if (standard)
        standard_value(standard, host, call->canvas->viewpoint.output, value);
    else if (param && param->spec.type != FB_PARAM_FILE)
        param_numbers(param, value);
    else
        return false;
    *values = (vec4s){ { (float)value[0], (float)value[1], (float)value[2], (float)value[3] } };
    return true;
}

static void fill_uniform(Call *call, const ShaderUniform *uniform)
{
    vec4s *values = call->values + uniform->slot;
    size_t count = (size_t)uniform->length + (uniform->initializer != nullptr);
    memset(values, 0, count * sizeof *values);
    call->value_count = (size_t)uniform->slot + count;
    bool has_value = fill_value(call, uniform, values);
    if (uniform->initializer)
        values[uniform->length].x = has_value;
    else if (!has_value)
        die("%s: the uniform %s has no value; give it one with fb_uniform, or in the shader",
            call->caller, uniform->name);
}

static uint32_t add_surface(FbCanvas *c, FbShader handle, const FbUniform *given, FbTexture picture,
                            const char *caller)
{
    canvas_require_frame(c, caller);
    canvas_require_no_shape(c, caller);
    const SceneShader *made = scene_resource(&SCENE_SHADER_RESOURCE, handle.id, caller);
    const Shader *shader = made->surface;
    Call call = { c, caller, shader, given ?: &(FbUniform){}, picture, .value_count = 1 };
    for (given = call.given; given->name; given++)
        check_given(&call, given);
    bool is_post = picture.id != 0, keeps_alpha = is_post ? layers_are_clear(c) : shader->has_main;
    Size size = c->viewpoint.output;
    call.values[0] = (vec4s){ { (float)size.width, (float)size.height, is_post, keeps_alpha } };
    array_each (uniform, &shader->uniforms) {
        if (uniform->slot >= 0)
            (uniform_components(uniform) ? fill_uniform : fill_sampler)(&call, uniform);
    }
    uint32_t flags = SURFACE_FINAL | SURFACE_READS_UV |
                     (is_post ? SURFACE_SMOOTH : SURFACE_READS_NORMAL) |
                     (keeps_alpha ? SURFACE_TRANSLUCENT : 0) |
                     (shader_uses(shader, "discard") ? SURFACE_DISCARDS : 0);
    return canvas_add_surface(c,
                              &(SurfaceShader){ made->source, flags, call.values, call.value_count,
                                                call.samplers, call.sampler_count },
                              caller);
}

void fb_shader_with(FbCanvas *c, FbShader shader, const FbUniform *uniforms)
{
    uint32_t surface = add_surface(c, shader, uniforms, (FbTexture){}, "fb_shader");
    if (c->pen.fill.a == 0)
        fb_fill(c, fb_gray(1));
    c->pen.style.fill_surface = surface;
}

void fb_post_with(FbCanvas *c, FbShader shader, const FbUniform *uniforms)
{
    layers_redraw(c, add_surface(c, shader, uniforms, layers_as_texture(c, "fb_post"), "fb_post"));
}
