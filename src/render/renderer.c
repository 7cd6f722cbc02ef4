#include "render/renderer.h"

#include "base/stats.h"
#include "image/transfer.h"
#include "render/data_pass.h"
#include "render/executor.h"
#include "scene/guard.h"

struct Renderer {
    Executor executor;
    Plan plan;
    BandShare share;
    int next_frame; // that the lasting targets have yet to see
    Buffer bytes, deep, grey;
};

bool renderer_load(const PreparedRecipe *prepared, Backend backend)
{
    bool ok = gl_load(backend, prepared->scene.shader != nullptr);
    stats_lap(TIME_STARTING_GL);
    return ok;
}

Renderer *renderer_open(PreparedRecipe *prepared, Lasting *lasting, BandShare share)
{
    Renderer *renderer = g_new0(Renderer, 1);
    Size size = prepared->recipe.size;
    if (!recipe_plan(prepared, &renderer->plan))
        return nullptr;
    renderer->share = lasting ? share : (BandShare){ size.height, 0, 1 };
    renderer->executor.prepared = prepared;
    renderer->executor.targets =
        (Targets){ size, .lasting = lasting ?: lasting_new(&renderer->plan, 1) };
    guard_begin(prepared->recipe.scene, nullptr);
    bool ok = gl_start() && shaders_open(&renderer->executor.shaders, prepared);
    guard_end();
    stats_lap(TIME_STARTING_GL);
    return ok ? renderer : nullptr;
}

// Brings this worker's share of a lasting target up to a frame.
static bool advance(Renderer *renderer, int frame, Goal goal)
{
    const Target *target = &renderer->plan.lasting.items[goal];
    Lasting *lasting = renderer->executor.targets.lasting;
    int height = target_size(target, renderer->plan.size).height;
    BandShare share = target->stays_in_gl ? (BandShare){ height, 0, 1 } : renderer->share;
    lasting_before_writing(lasting);
    for (int top = share.first * share.rows; top < height; top += share.stride * share.rows) {
        if (!executor_run(&renderer->executor, frame, goal,
                          (Rows){ top, MIN(top + share.rows, height) }))
            return false;
    }
    lasting_after_writing(lasting);
    return true;
}

static bool catch_up(Renderer *renderer, int frame)
{
    const PreparedRecipe *prepared = renderer->executor.prepared;
    Goal count = (Goal)renderer->plan.lasting.count;
    for (; count > 0 && renderer->next_frame <= frame; renderer->next_frame++) {
        prepared_guard_frame(prepared, renderer->next_frame);
        for (Goal goal = 0; goal < count; goal++) {
            if (!advance(renderer, renderer->next_frame, goal))
                return false;
        }
    }
    return true;
}

// Rows of the picture as a sink takes them. They may be a copy in `spare`.
static Buffer finish(const PreparedRecipe *prepared, const Buffer *picture, Rows rows,
                     PixelFormat format, Buffer *spare)
{
    if (!prepared->recipe.transparent)
        return buffer_as(picture, rows, format, spare);
    buffer_resize(spare, format, picture->width, rows);
    buffer_unpremultiply(picture, spare);
    return *spare;
}

static const Buffer *draw_picture(Renderer *renderer, int frame, Rows rows)
{
    Executor *executor = &renderer->executor;
    const Recipe *recipe = &executor->prepared->recipe;
    const Buffer *picture =
        catch_up(renderer, frame) ? executor_run(executor, frame, GOAL_PICTURE, rows) : nullptr;
    if (!picture || !recipe_is_grey(recipe))
        return picture;
    const TargetStore *data = targets_store(&executor->targets, executor->schedule.goal);
    return data_pass_to_grey(recipe, data, rows, &renderer->grey) ? &renderer->grey : nullptr;
}

bool renderer_draw(Renderer *renderer, Band *band)
{
    const PreparedRecipe *prepared = renderer->executor.prepared;
    Rows rows = { band->top, band->top + band->rows.height };
    prepared_guard_frame(prepared, band->frame);
    const Buffer *picture = draw_picture(renderer, band->frame, rows);
    guard_end();
    if (!picture)
        return fail_at_frame(prepared, band->frame);
    Buffer bytes = finish(prepared, picture, rows, FORMAT_RGBA8, &renderer->bytes);
    band->rows = buffer_image(&bytes);
    if (prepared->recipe.bits == 16)
        band->deep = finish(prepared, picture, rows, FORMAT_RGBA16, &renderer->deep);
    if (prepared->scene.definition.draw && prepared->recipe.shutter == 0)
        band->camera = &frame_main_pass(&renderer->executor.recorder.frame)->camera;
    stats_lap(TIME_RESOLVE);
    return true;
}

bool renderer_look_ahead(Renderer *renderer)
{
    const PreparedRecipe *prepared = renderer->executor.prepared;
    if (prepared->scene.definition.draw)
        return true;
    int frame = renderer->next_frame;
    bool ok = catch_up(renderer, frame);
    guard_end();
    return ok || fail_at_frame(prepared, frame);
}
