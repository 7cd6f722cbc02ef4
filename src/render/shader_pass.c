#include "render/shader_pass.h"

#include "render/shading.h"

enum { INPUT_COLOR, INPUT_DEPTH };

bool shaders_open(Shaders *shaders, const PreparedRecipe *prepared)
{
    return !prepared->scene.shader || (shaders->fragment = shading_open(prepared));
}

void shader_passes_add(Frame *frame, const PreparedRecipe *prepared, const Shaders *shaders)
{
    if (!prepared->scene.shader)
        return;
    bool is_post = frame->picture != 0;
    if (is_post)
        frame_add_input(frame, frame->picture, REACH_ANYWHERE);
    if (is_post && (!shaders || shading_reads_depth(shaders->fragment)))
        frame_add_input(frame, FRAME_DEPTH, REACH_ANYWHERE);
    frame->picture = frame_add_target(frame, (Target){ .format = FORMAT_RGBA8 });
    frame_add_pass(frame, (Pass){ PASS_SHADER, frame->picture, .is_sampled = !is_post });
}

static void set_frame(Shaders *shaders, const PassRun *run)
{
    const Buffer *input = pass_run_input(run, INPUT_COLOR);
    Buffer colors = buffer_as(input, input->rows, FORMAT_RGBA8, &shaders->colors);
    Image image = buffer_image(&colors);
    if (run->prepared->recipe.transparent)
        image_unpremultiply(&image);
    if (run->pass->input_count > INPUT_DEPTH) {
        const TargetStore *depth = targets_store(run->targets, FRAME_DEPTH);
        const float *stored = depth->buffer.pixels;
        array_resize(&shaders->distances, image_area(&image));
        array_each (distance, &shaders->distances) {
            *distance = projection_distance(&depth->projection, *stored++);
            *distance = MIN(*distance, 1e30f);
        }
    }
    shading_set_frame(shaders->fragment, &image, shaders->distances.items);
}

bool shader_pass_run(Shaders *shaders, const PassRun *run)
{
    const Recipe *recipe = &run->prepared->recipe;
    if (run->pass->input_count > INPUT_COLOR)
        set_frame(shaders, run);
    shading_set_time(shaders->fragment, run->time);
    FragmentView view = { recipe->size, run->rows.top, run->offset.shift_x, run->offset.shift_y,
                          recipe->transparent };
    Buffer rows = buffer_view(run->output, run->rows);
    Image image = buffer_image(&rows);
    return fragment_draw(shaders->fragment, view, &image);
}
