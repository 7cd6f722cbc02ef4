#include "render/recorder.h"

// A shader is given the whole frame as one texture, and floats of it besides.
enum { POST_MAX_SIDE = 8192 };

bool recorder_seek(Recorder *recorder, PreparedRecipe *prepared, const Shaders *shaders, int number,
                   double moment)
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
    shader_passes_add(&recorder->frame, prepared, shaders);
    return true;
}

static bool has_post_processing(const Frame *frame)
{
    array_each (pass, &frame->passes) {
        if (pass->kind == PASS_SHADER && pass->input_count > 0)
            return true;
    }
    return false;
}

bool recipe_plan(const PreparedRecipe *prepared, Plan *plan)
{
    const Recipe *recipe = &prepared->recipe;
    g_auto(Frame) frame = { 0 };
    frame_begin(&frame);
    if (prepared->player.frame.picture)
        frame_copy(&frame, &prepared->player.frame);
    shader_passes_add(&frame, prepared, NULL);
    *plan = plan_make(&frame, recipe->size);
    if (has_post_processing(&frame) && MAX(recipe->size.width, recipe->size.height) > POST_MAX_SIDE)
        return fail("%s: post-processing needs whole frames, which are limited to %d pixels a side",
                    recipe->scene, POST_MAX_SIDE);
    return plan_check(plan) || fail_within("%s", recipe->scene);
}
