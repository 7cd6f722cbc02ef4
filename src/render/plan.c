#include "render/plan.h"

#include "base/error.h"
#include "raster/pass.h"
#include "render/schedule.h"

constexpr double GIB = 1 << 30;
constexpr double MAX_GIB = 4;

static size_t area_of(Size size)
{
    return (size_t)size.width * (size_t)size.height;
}

static bool is_drawn_in_bands(const Frame *frame, TargetId id)
{
    const Target *target = frame_target(frame, id);
    return !target->size.width && !target->lasts;
}

// Finds the most memory that the targets take at any one step.
static void measure_memory(Plan *plan, const Frame *frame, const Schedule *schedule)
{
    g_autofree bool *is_written = g_new0(bool, schedule->uses.count);
    for (size_t step = 0; step < schedule->steps.count; step++) {
        const Step *now = &schedule->steps.items[step];
        is_written[now->pass->output] = true;
        is_written[now->pass->depth] |= now->wants_depth;
        size_t pixel_bytes = 0, fixed_bytes = 0;
        for (TargetId id = 1; id < schedule->uses.count; id++) {
            const Target *target = frame_target(frame, id);
            if (!is_written[id] || target->lasts || schedule->uses.items[id].last_step < step)
                continue;
            pixel_bytes += target->size.width ? 0 : format_bytes(target->format);
            fixed_bytes += area_of(target->size) * format_bytes(target->format);
        }
        plan->pixel_bytes = MAX(plan->pixel_bytes, pixel_bytes);
        plan->fixed_bytes = MAX(plan->fixed_bytes, fixed_bytes);
    }
}

// Schedules one row of tiles at the top of an endless frame, and sees how far down that reaches.
static void measure(Plan *plan, const Frame *frame, Goal goal)
{
    g_auto(Schedule) schedule = {};
    schedule_make(&schedule, frame, (Size){ plan->size.width, TILE_SIDE + REACH_ANYWHERE }, goal,
                  (Rows){ 0, TILE_SIDE });
    array_each (step, &schedule.steps) {
        if (is_drawn_in_bands(frame, step->pass->output ?: step->pass->depth))
            plan->reach = MAX(plan->reach, step->rows.bottom - TILE_SIDE);
        plan->defocuses |= step->pass->kind == PASS_DEFOCUS;
    }
    measure_memory(plan, frame, &schedule);
}

Plan plan_make(const Frame *frame, Size size)
{
    Plan plan = { size, .split = SPLIT_FRAMES };
    array_each (target, &frame->targets) {
        if (!target->lasts)
            continue;
        array_push(&plan.lasting, *target);
        plan.split = MAX(plan.split, target->stays_in_gl ? SPLIT_PASSES : SPLIT_BANDS);
        plan.lasting_bytes += area_of(target_size(target, size)) * format_bytes(target->format);
    }
    for (Goal goal = GOAL_PICTURE; goal < (Goal)plan.lasting.count; goal++)
        measure(&plan, frame, goal);
    return plan;
}

// A band's margins are drawn twice, so wide ones call for tall bands. The lens has margins too.
int plan_band_rows(const Plan *plan)
{
    enum { BAND_PIXELS = 4 << 20, DEFOCUSED_BAND_PIXELS = 10 << 20, REACHES = 4 };
    int rows = (plan->defocuses ? DEFOCUSED_BAND_PIXELS : BAND_PIXELS) / plan->size.width;
    return MIN(MAX(rows, REACHES * plan->reach), plan->size.height);
}

bool plan_check(const Plan *plan)
{
    double lasting = (double)plan->lasting_bytes / GIB;
    if (lasting > MAX_GIB)
        return fail("its trails or buffers would take %.1f GiB at %dx%d, past the limit of %g GiB; "
                    "use a smaller --size",
                    lasting, plan->size.width, plan->size.height, MAX_GIB);
    Size band = { plan->size.width,
                  MIN(plan_band_rows(plan) + 2 * plan->reach, plan->size.height) };
    double layers = (double)(area_of(band) * plan->pixel_bytes + plan->fixed_bytes) / GIB;
    if (layers > MAX_GIB)
        return fail(
            "its layers and filters would take %.1f GiB at %dx%d, past the limit of %g GiB; "
            "use a smaller --size, or narrower blurs",
            layers, plan->size.width, plan->size.height, MAX_GIB);
    return true;
}

void plan_free(Plan *plan)
{
    array_free(&plan->lasting);
}
