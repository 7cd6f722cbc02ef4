#include "scene/shader_graph.h"

#include "base/error.h"
#include "scene/shader_uniforms.h"

bool graph_add(ShaderGraph *graph, Shader *shader)
{
    if (!shader)
        return false;
    array_push(&graph->shaders, shader);
    return graph->shaders.count <= GRAPH_MAX_SHADERS ||
           fail("%s is past the limit of %d passes", shader->path, GRAPH_MAX_SHADERS);
}

int graph_find(const ShaderGraph *graph, const char *label)
{
    for (size_t i = 0; i < graph->shaders.count; i++) {
        if (g_strcmp0(graph->shaders.items[i]->label, label) == 0)
            return (int)i;
    }
    return -1;
}

void graph_free(ShaderGraph *graph)
{
    array_each (shader, &graph->shaders)
        shader_free(*shader);
    array_free(&graph->shaders);
}

bool graph_bind(ShaderGraph *graph, const char *name, ShaderInput input)
{
    int channel = strlen(name) == 1 ? g_ascii_digit_value(*name) : -1;
    const char *samplers[] = { channel < 0 ? g_intern_string(name) : channel_sampler(channel),
                               channel < 0 ? nullptr : channel_texture(channel), nullptr };
    bool is_used = false, is_bound = false;
    array_each (shader, &graph->shaders) {
        for (const char *const *sampler = samplers; *sampler; sampler++) {
            if (!shader_uses(*shader, *sampler) && !shader_reads_size(*shader, *sampler))
                continue;
            is_used = true;
            ShaderInput *place = shader_add_input(*shader, *sampler);
            if (place->is_given)
                return fail("%s has a picture already", *sampler);
            if (place->kind == INPUT_BUFFER)
                continue;
            is_bound = input.is_given = true;
            input.sampler = *sampler;
            *place = input;
        }
    }
    return is_bound || (is_used ? fail("%s reads a buffer", samplers[0])
                                : fail("the shader has no %s", samplers[0]));
}

void graph_bind_frame(ShaderGraph *graph)
{
    const char *samplers[] = { channel_sampler(0), "u_scene", channel_sampler(1) };
    array_each (shader, &graph->shaders) {
        for (size_t i = 0; i < G_N_ELEMENTS(samplers); i++) {
            ShaderInput *input = shader_add_input(*shader, samplers[i]);
            if (input->kind != INPUT_NONE && input->kind != INPUT_BLACK)
                continue;
            input->is_given = true;
            input->kind = channel_of(samplers[i]) == 1 ? INPUT_FRAME_DEPTH : INPUT_FRAME_COLOR;
            // Mipmaps that were not asked for would leave seams wherever the coordinates jump.
            if (input->kind == INPUT_FRAME_DEPTH)
                input->state.shrinks_nearest = input->state.enlarges_nearest = true;
            else if ((*shader)->picks_mipmaps && input->state.mipmaps == MIPMAPS_NONE)
                input->state.mipmaps = MIPMAPS_LINEAR;
        }
    }
}

static bool fail_for_input(const Shader *shader, const ShaderInput *input)
{
    if (input->origin.line)
        return fail_within("%s:%d", input->origin.path, input->origin.line);
    return !input->is_given && fail_within("%s: %s", shader->path, input->sampler);
}

static bool load_input(const ShaderGraph *graph, ShaderInput *input, Resources *resources,
                       const char *media)
{
    if (input->kind == INPUT_REFUSED)
        return fail("flipbook reads no sound, video, camera or web address, such as %s; bring a "
                    "still picture in its place, with --texture %d=FILE",
                    input->name, channel_of(input->sampler));
    array_each (shader, &graph->shaders) {
        array_each (other, &(*shader)->inputs) {
            if (other->texels && inputs_share_texels(input, other))
                input->texels = other->texels;
        }
    }
    return input->texels || input_load(input, resources, media);
}

static void drop_unread_inputs(Shader *shader)
{
    size_t kept = 0;
    array_each (input, &shader->inputs) {
        if (input->kind != INPUT_NONE &&
            (shader_uses(shader, input->sampler) || shader_reads_size(shader, input->sampler)))
            shader->inputs.items[kept++] = *input;
    }
    shader->inputs.count = kept;
}

// A buffer that is read before it is drawn holds the last frame. Its reader must run at its own
// place in each frame, and so must whatever feeds either. The rest are drawn only when needed.
static void find_lasting_buffers(ShaderGraph *graph)
{
    Shader **shaders = graph->shaders.items;
    int count = (int)graph->shaders.count;
    for (int i = 0; i < count; i++) {
        shaders[i]->lasts |= shaders[i]->role != SHADER_IMAGE && shader_uses(shaders[i], "discard");
        array_each (input, &shaders[i]->inputs) {
            if (input->kind == INPUT_BUFFER && input->buffer >= i)
                shaders[i]->lasts = shaders[input->buffer]->lasts = true;
        }
    }
    for (int i = count - 1; i >= 0; i--) {
        array_each (input, &shaders[i]->inputs) {
            if (input->kind == INPUT_BUFFER)
                shaders[input->buffer]->lasts |= shaders[i]->lasts;
        }
    }
}

bool graph_prepare(ShaderGraph *graph, Resources *resources, const char *media)
{
    array_each (shader, &graph->shaders) {
        drop_unread_inputs(*shader);
        array_each (input, &(*shader)->inputs) {
            if (input->kind == INPUT_BUFFER) {
                input->buffer = graph_find(graph, input->name);
                input->kind = input->buffer < 0 ? INPUT_BLACK : INPUT_BUFFER;
            }
            if (!load_input(graph, input, resources, media))
                return fail_for_input(*shader, input);
        }
    }
    find_lasting_buffers(graph);
    return true;
}
