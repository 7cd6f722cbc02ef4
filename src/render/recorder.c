#include "render/recorder.h"

#include "render/data_pass.h"

static void add_recipe_passes(Frame *frame, const PreparedRecipe *prepared)
{
    if (prepared->recipe.pass == OUTPUT_COLOR)
        shader_passes_add(frame, prepared);
    else if (frame->picture)
        data_pass_replace_colors(frame, &prepared->recipe);
}

bool recorder_seek(Recorder *recorder, PreparedRecipe *prepared, int number, double moment)
{
    bool is_new = !recorder->has_frame || recorder->number != number;
    if (!is_new && recorder->moment == moment)
        return false;
    *recorder = (Recorder){ recorder->frame, true, number, moment };
    Player *player = &prepared->player;
    if (prepared->scene.definition.draw) {
        (is_new ? player_draw_checked : player_draw)(player, number, moment);
        frame_copy(&recorder->frame, &player->frame);
    } else {
        frame_begin(&recorder->frame);
    }
    add_recipe_passes(&recorder->frame, prepared);
    return true;
}

// A shader may read anywhere in a target, so it is given that as one texture.
static bool check_shader_inputs(const Frame *frame, Size frame_size)
{
    array_each (pass, &frame->passes) {
        for (uint32_t i = 0; pass->kind == PASS_SHADER && i < pass->input_count; i++) {
            const Target *target = frame_target(frame, pass_inputs(frame, pass)[i].target);
            Size size = target_size(target, frame_size);
            if (MAX(size.width, size.height) > SHADER_INPUT_MAX_SIDE)
                return fail("%s whole frames, which are limited to %d pixels a side",
                            target->stays_in_gl ? "buffers need" : "post-processing needs",
                            SHADER_INPUT_MAX_SIDE);
        }
    }
    return true;
}

bool recipe_plan(const PreparedRecipe *prepared, Plan *plan)
{
    const Recipe *recipe = &prepared->recipe;
    g_auto(Frame) frame = {};
    frame_begin(&frame);
    if (prepared->player.frame.picture)
        frame_copy(&frame, &prepared->player.frame);
    add_recipe_passes(&frame, prepared);
    *plan = plan_make(&frame, recipe->size);
    return (check_shader_inputs(&frame, recipe->size) && plan_check(plan)) ||
           fail_within("%s", recipe->scene);
}
