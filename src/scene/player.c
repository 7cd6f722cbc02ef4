#include "scene/player.h"

#include "base/stats.h"
#include "canvas/store.h"
#include "scene/guard.h"

// Drawing twice costs next to nothing below this size. Above it, only some frames are checked.
enum { SMALL_FRAME = 4096, CHECK_EVERY = 16 };

FbTime clock_time(Clock clock, int frame, double fraction)
{
    FbTime time = { .seconds = (frame + fraction) * clock.seconds_per_frame,
                    .frame = frame,
                    .since_step = (float)(fraction * clock.seconds_per_frame) };
    if (clock.loop_frames > 0) {
        double phase = (frame % clock.loop_frames + fraction) / clock.loop_frames;
        time.phase = MIN((float)phase, nextafterf(1, 0));
    }
    return time;
}

static void step_up_to(Player *player, int frame)
{
    void (*step)(FbRandom *, float) = player->scene->definition.step;
    if (!step || player->steps_taken >= frame)
        return;
    store_enter(STAGE_STEP);
    guard_enter_scene("step");
    for (; player->steps_taken < frame; player->steps_taken++) {
        step(&player->random, (float)player->clock.seconds_per_frame);
        guard_restart_clock();
    }
    guard_leave_scene();
    stats_lap(TIME_STEP);
}

static const DrawList *record(Player *player, FbTime time)
{
    canvas_begin_frame(&player->canvas, player->viewpoint);
    guard_enter_scene("draw");
    player->scene->definition.draw(&player->canvas, time);
    guard_leave_scene();
    stats_lap(TIME_DRAW);
    return canvas_end_frame(&player->canvas);
}

static bool is_small(const DrawList *list)
{
    return list->items.count + store_frame_vertex_count() < SMALL_FRAME;
}

// `list` was just drawn at `time`. A `detour` to another time shows up state that only it changes.
static const DrawList *draw_again(Player *player, const DrawList *list, FbTime time,
                                  const FbTime *detour)
{
    uint64_t first = draw_list_hash(list);
    if (detour)
        record(player, *detour);
    list = record(player, time);
    if (draw_list_hash(list) != first)
        die("draw painted the same moment differently twice, so frames would depend on how the work "
            "is shared. Work from t alone, move changes such as `angle += 0.01` to a `step` "
            "function, and use fb_hash or fb_noise in place of rand()");
    return list;
}

void player_start(Player *player, const Scene *scene, uint64_t seed, Clock clock,
                  Viewpoint viewpoint)
{
    *player = (Player){ scene, clock, viewpoint, .random = random_start(seed) };
    if (!scene->definition.draw)
        return;
    store_enter(STAGE_SETUP);
    if (scene->definition.setup) {
        guard_enter_scene("setup");
        scene->definition.setup(&player->random);
        guard_leave_scene();
    }
    stats_lap(TIME_SETUP);
    guard_restart_clock();

    FbTime start = clock_time(clock, 0, 0), next = clock_time(clock, 1, 0);
    const DrawList *list = record(player, start);
    bool may_detour = is_small(list) && !scene->definition.step;
    list = draw_again(player, list, start, may_detour ? &next : NULL);
    player->leaves_trails = list->background.a < 1;
    player->has_lens = list->camera.aperture > 0;
}

const DrawList *player_draw(Player *player, int frame, double fraction)
{
    step_up_to(player, frame);
    const DrawList *list = record(player, clock_time(player->clock, frame, fraction));
    if (list->background.a < 1 && !player->leaves_trails)
        die("frame 0 has an opaque fb_background and this frame has none. For trails, give every "
            "frame a translucent one, such as fb_alpha(paper, 0)");
    return list;
}

const DrawList *player_draw_checked(Player *player, int frame, double fraction)
{
    const DrawList *list = player_draw(player, frame, fraction);
    if (!is_small(list) && frame % CHECK_EVERY != CHECK_EVERY - 1)
        return list;
    return draw_again(player, list, clock_time(player->clock, frame, fraction), NULL);
}
