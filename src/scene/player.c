#include "scene/player.h"

#include "base/stats.h"
#include "scene/guard.h"
#include "scene/libc.h"
#include "scene/shader_api.h"

FbTime clock_time(Clock clock, int frame, double fraction)
{
    FbTime time = { .seconds = (frame + fraction) * clock.seconds_per_frame,
                    .frame = frame,
                    .since_step = (float)(fraction * clock.seconds_per_frame) };
    if (clock.loop_frames > 0) {
        double phase =
            fmod(frame % clock.loop_frames + fraction, clock.loop_frames) / clock.loop_frames;
        time.phase = MIN((float)phase, nextafterf(1, 0));
    }
    return time;
}

static void step_up_to(Player *player, int frame)
{
    void (*step)(FbRandom *, float) = player->scene->definition.step;
    if (!step || player->steps_taken >= frame)
        return;
    resources_enter(player->scene->resources, STAGE_STEP);
    guard_enter_scene("step");
    for (; player->steps_taken < frame; player->steps_taken++) {
        libc_set_clock(clock_time(player->clock, player->steps_taken + 1, 0).seconds);
        step(&player->random, (float)player->clock.seconds_per_frame);
        guard_restart_clock();
    }
    guard_leave_scene();
    stats_lap(TIME_STEP);
}

static void record(void *context, int frame, double fraction)
{
    Player *player = context;
    FbTime time = clock_time(player->clock, frame, fraction);
    player->holds_start = false;
    libc_set_clock(time.seconds);
    shader_caller(player->scene->resources)->host.time = time;
    layers_begin_frame(&player->layers, &player->canvas, player->viewpoint);
    guard_enter_scene("draw");
    player->scene->definition.draw(&player->canvas, time);
    guard_leave_scene();
    stats_lap(TIME_DRAW);
    layers_end_frame(&player->canvas, frame);
}

static uint64_t hash_recording(void *player)
{
    return frame_hash(&((Player *)player)->frame);
}

void player_start(Player *player, const Scene *scene, uint64_t seed, Clock clock,
                  Viewpoint viewpoint)
{
    *player = (Player){ scene, clock, viewpoint, player->settings, .random = random_start(seed) };
    player->layers = (LayerStack){ &player->settings, .frame = &player->frame };
    if (!scene->definition.draw)
        return;
    *shader_caller(scene->resources) =
        (ShaderCaller){ scene,
                        { &scene->params, seed, .seconds_per_frame = clock.seconds_per_frame } };
    resources_enter(player->scene->resources, STAGE_SETUP);
    if (scene->definition.setup) {
        guard_enter_scene("setup");
        scene->definition.setup(&player->random);
        guard_leave_scene();
    }
    stats_lap(TIME_SETUP);
    guard_restart_clock();

    player->purity =
        (PurityCheck){ scene, &player->random, record, hash_recording, .context = player };
    purity_record(&player->purity, 0, 0);
    player->holds_start = true;
}

const DrawList *player_draw(Player *player, int frame, double fraction)
{
    step_up_to(player, frame);
    record(player, frame, fraction);
    return frame_main_pass(&player->frame)->list;
}

const DrawList *player_draw_checked(Player *player, int frame, double fraction)
{
    step_up_to(player, frame);
    if (!(player->holds_start && frame == 0 && fraction == 0))
        purity_record(&player->purity, frame, fraction);
    return frame_main_pass(&player->frame)->list;
}
