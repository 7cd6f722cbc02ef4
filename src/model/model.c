#include "model/model.h"

#include "base/error.h"
#include "image/linear.h"

void model_free(Model *model)
{
    array_each (primitive, &model->primitives)
        primitive_free(primitive);
    array_each (skin, &model->skins)
        array_free(skin);
    array_each (image, &model->images)
        g_clear_pointer(&image->bytes, g_bytes_unref);
    array_each (animation, &model->animations) {
        array_each (channel, &animation->channels) {
            g_free(channel->times);
            g_free(channel->values);
        }
        array_free(&animation->channels);
    }
    array_free(&model->nodes);
    array_free(&model->node_order);
    array_free(&model->weights);
    array_free(&model->primitives);
    array_free(&model->parts);
    array_free(&model->skins);
    array_free(&model->materials);
    array_free(&model->images);
    array_free(&model->animations);
    array_free(&model->cameras);
    array_free(&model->notes);
}

ModelMaterial model_default_material()
{
    ModelMaterial material = { .name = "",
                               .color = { 1, 1, 1, 1 },
                               .metallic = 1,
                               .roughness = 1,
                               .normal_scale = 1,
                               .occlusion_strength = 1,
                               .alpha_cutoff = 0.5f,
                               .file_uv_sets = { 0, NO_INDEX } };
    for (int i = 0; i < MAP_COUNT; i++)
        material.maps[i] =
            (ModelMap){ .image = NO_INDEX, .uv_transform = { { 1, 0, 0 }, { 0, 1, 0 } } };
    return material;
}

ModelMaterial model_bare_material(bool is_white)
{
    ModelMaterial material = model_default_material();
    material.color[0] = material.color[1] = material.color[2] = is_white ? 1 : srgb_to_linear(0.8f);
    material.metallic = 0;
    material.roughness = 0.5f;
    material.two_sided = true;
    material.is_made_up = !is_white;
    return material;
}

ModelNode model_default_node(const char *name, int parent)
{
    return (ModelNode){ .name = g_intern_string(name),
                        .parent = parent,
                        .transform = { .rotation = { 0, 0, 0, 1 }, .scale = { 1, 1, 1 } },
                        .matrix = TRANSFORM_IDENTITY };
}

void model_note(Model *model, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *note = g_intern_string(text);
    array_each (known, &model->notes) {
        if (*known == note)
            return;
    }
    array_push(&model->notes, note);
}

bool animation_add_channel(ModelAnimation *animation, Channel channel)
{
    array_push(&animation->channels, channel);
    for (size_t key = 0; key < channel.key_count; key++) {
        if (!isfinite(channel.times[key]) || (key && channel.times[key] < channel.times[key - 1]))
            return fail("the keys of animation '%s' are not in order of time", animation->name);
        animation->duration = MAX(animation->duration, channel.times[key]);
    }
    size_t each = channel.width * (channel.interpolation == INTERPOLATE_CUBIC ? 3 : 1);
    for (size_t i = 0; i < channel.key_count * each; i++) {
        if (!isfinite(channel.values[i]))
            return fail("animation '%s' has a value that is not a finite number", animation->name);
    }
    return true;
}
