#include "render/shader_pass.h"

#include "render/shading.h"

// ---- Recording ----

static bool is_drawn(const ShaderInput *input)
{
    return input->kind == INPUT_BUFFER || input->kind == INPUT_FRAME_COLOR ||
           input->kind == INPUT_FRAME_DEPTH;
}

static Target target_for(const Shader *shader, const PreparedRecipe *prepared)
{
    if (shader->role == SHADER_IMAGE)
        return (Target){ .format = prepared->player.settings.picture_format };
    Size frame = prepared->recipe.size, size = shader_size(shader, frame);
    bool is_cube = shader->role == SHADER_CUBE;
    size.height *= is_cube ? 6 : 1;
    return (Target){ is_cube ? FORMAT_RGBA16 : FORMAT_RGBA32F,
                     memcmp(&size, &frame, sizeof size) == 0 ? (Size){} : size,
                     .lasts = shader->lasts, .stays_in_gl = true };
}

void shader_passes_add(Frame *frame, const PreparedRecipe *prepared)
{
    const ShaderGraph *graph = prepared->scene.shader;
    if (!graph)
        return;
    TargetId targets[GRAPH_MAX_SHADERS] = {}, picture = frame->picture;
    for (size_t i = 0; i < graph->shaders.count; i++)
        frame->picture = targets[i] =
            frame_add_target(frame, target_for(graph->shaders.items[i], prepared));
    for (size_t i = 0; i < graph->shaders.count; i++) {
        const Shader *shader = graph->shaders.items[i];
        array_each (input, &shader->inputs) {
            if (is_drawn(input))
                frame_add_input(frame,
                                input->kind == INPUT_BUFFER        ? targets[input->buffer]
                                : input->kind == INPUT_FRAME_COLOR ? picture
                                                                   : FRAME_DEPTH,
                                REACH_ANYWHERE);
        }
        // A buffer's pixels may be data, so it follows a shutter's moments but is never shifted.
        bool is_sampled =
            shader->role == SHADER_IMAGE || (!shader->lasts && prepared->recipe.shutter > 0);
        frame_add_pass(frame, (Pass){ PASS_SHADER, targets[i], .is_sampled = is_sampled && !picture,
                                      .shader = { (uint32_t)i } });
    }
}

// ---- Running ----

static bool needs_spare(const Shader *shader, int index)
{
    bool reads_itself = false;
    array_each (input, &shader->inputs)
        reads_itself |= input->kind == INPUT_BUFFER && input->buffer == index;
    // On Shadertoy, a pixel that is discarded keeps what it had two frames before.
    return reads_itself || shader_uses(shader, "discard");
}

static void make_buffer(ShaderTexture *texture, const Shader *shader, Size frame)
{
    Size size = shader_size(shader, frame);
    bool is_cube = shader->role == SHADER_CUBE;
    shader_texture_fill(texture, &(Texels){ is_cube ? SHAPE_CUBE : SHAPE_2D,
                                            is_cube ? CHANNEL_HALF : CHANNEL_FLOAT, 4, size.width,
                                            size.height, .depth = is_cube ? 6 : 1 });
    fragment_clear_texture(texture);
}

bool shaders_open(Shaders *shaders, const PreparedRecipe *prepared)
{
    shaders->states = g_hash_table_new(nullptr, nullptr);
    shaders->textures = g_hash_table_new(nullptr, nullptr);
    const ShaderGraph *graph = prepared->scene.shader;
    for (size_t i = 0; graph && i < graph->shaders.count; i++) {
        Shader *shader = graph->shaders.items[i];
        ShaderState *state = g_new0(ShaderState, 1);
        g_hash_table_insert(shaders->states, shader, state);
        state->fragment = shading_open(prepared, shader);
        if (!state->fragment)
            return false;
        if (shader->role != SHADER_IMAGE)
            make_buffer(&state->output, shader, prepared->recipe.size);
        if (shader->role != SHADER_IMAGE && needs_spare(shader, (int)i))
            make_buffer(&state->spare, shader, prepared->recipe.size);
    }
    return shading_check_surfaces(prepared);
}

static void unpremultiply(uint16_t *pixels, size_t count)
{
    for (uint16_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        uint32_t alpha = pixel[3];
        for (int i = 0; i < 3 && alpha > 0 && alpha < UINT16_MAX; i++)
            pixel[i] =
                (uint16_t)MIN((pixel[i] * (uint32_t)UINT16_MAX + alpha / 2) / alpha, UINT16_MAX);
    }
}

static void find_distances(Projection projection, const float *depths, int count,
                           float *restrict distances)
{
    for (int i = 0; i < count; i++)
        distances[i] = MIN(projection_distance(&projection, depths[i]), 1e30f);
}

// Shaders see the picture bottom row first, with straight alpha, and its depth as distances.
static ShaderTexture *upload_target(Shaders *shaders, const PassRun *run, TargetId id)
{
    const TargetStore *store = targets_store(run->targets, id);
    const Buffer *buffer = &store->buffer;
    bool is_depth = buffer->format == FORMAT_DEPTH, has_alpha = run->prepared->recipe.transparent;
    PixelFormat format =
        buffer->format == FORMAT_RGBA8 && !has_alpha ? FORMAT_RGBA8 : FORMAT_RGBA16;
    Texels texels = { SHAPE_2D,
                      is_depth                 ? CHANNEL_FLOAT
                      : format == FORMAT_RGBA8 ? CHANNEL_BYTE
                                               : CHANNEL_SHORT,
                      is_depth ? 1 : 4,
                      buffer->width,
                      rows_count(buffer->rows),
                      .depth = 1 };
    array_resize(&shaders->staging, texels_layer_bytes(&texels));
    texels.data = shaders->staging.items;
    for (int y = 0; y < texels.height; y++) {
        const void *from = buffer_at(buffer, 0, buffer->rows.bottom - 1 - y);
        void *to = shaders->staging.items + texels_row_bytes(&texels) * (size_t)y;
        if (is_depth)
            find_distances(store->projection, from, texels.width, to);
        else
            pixels_convert(buffer->format, from, (size_t)texels.width, format, to);
        if (!is_depth && has_alpha)
            unpremultiply(to, (size_t)texels.width);
    }
    ShaderTexture *texture = is_depth ? &shaders->depth : &shaders->color;
    shader_texture_fill(texture, &texels);
    return texture;
}

static ShaderTexture *loaded_texture(Shaders *shaders, const Texels *texels)
{
    ShaderTexture *texture = g_hash_table_lookup(shaders->textures, texels);
    if (!texture) {
        texture = g_new0(ShaderTexture, 1);
        shader_texture_fill(texture, texels);
        g_hash_table_insert(shaders->textures, (void *)texels, texture);
    }
    return texture;
}

static void set_inputs(Shaders *shaders, const PassRun *run, const ShaderGraph *graph,
                       const Fragment *fragment)
{
    const Shader *shader = graph->shaders.items[run->pass->shader.index];
    const PassInput *drawn = pass_inputs(run->frame, run->pass);
    array_each (input, &shader->inputs) {
        ShaderTexture *texture = nullptr;
        if (input->kind == INPUT_BUFFER) {
            ShaderState *other =
                g_hash_table_lookup(shaders->states, graph->shaders.items[input->buffer]);
            texture = &other->output;
        } else {
            texture = is_drawn(input) ? upload_target(shaders, run, drawn->target)
                                      : loaded_texture(shaders, input->texels);
        }
        drawn += is_drawn(input);
        shading_set_input(fragment, input, (int)(input - shader->inputs.items), texture);
    }
}

bool shader_pass_run(Shaders *shaders, const PassRun *run)
{
    const Recipe *recipe = &run->prepared->recipe;
    const ShaderGraph *graph = run->prepared->scene.shader;
    const Shader *shader = graph->shaders.items[run->pass->shader.index];
    ShaderState *state = g_hash_table_lookup(shaders->states, shader);
    shading_set_standard(state->fragment, run->prepared, shader_size(shader, recipe->size),
                         run->time);
    set_inputs(shaders, run, graph, state->fragment);
    if (shader->role == SHADER_IMAGE) {
        FragmentView view = { recipe->size, run->offset.shift_x, run->offset.shift_y,
                              recipe->transparent };
        Buffer rows = buffer_view(run->output, run->rows);
        fragment_draw_rows(state->fragment, view, &shaders->strip, &rows);
        return fragment_check_loops();
    }
    if (state->spare.name) {
        ShaderTexture last = state->output;
        state->output = state->spare;
        state->spare = last;
    }
    fragment_draw_texture(state->fragment, &state->output);
    return true;
}
