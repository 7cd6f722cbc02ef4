#include "render/schedule.h"

#include "raster/pass.h"

static Rows join(Rows a, Rows b)
{
    if (rows_count(a) == 0 || rows_count(b) == 0)
        return rows_count(a) ? a : b;
    return (Rows){ MIN(a.top, b.top), MAX(a.bottom, b.bottom) };
}

static Rows widen(Rows rows, int reach, int height)
{
    int margin = (reach + TILE_SIDE - 1) / TILE_SIDE * TILE_SIDE;
    return (Rows){ MAX(rows.top - margin, 0), MIN(rows.bottom + margin, height) };
}

static void note_inputs(Schedule *schedule, const Frame *frame, Size size, Step step)
{
    const Target *output = frame_target(frame, step.pass->output ?: step.pass->depth);
    const PassInput *inputs = pass_inputs(frame, step.pass);
    for (const PassInput *input = inputs; input < inputs + step.pass->input_count; input++) {
        const Target *target = frame_target(frame, input->target);
        int height = target_size(target, size).height;
        bool is_aligned = !target->size.width && !output->size.width;
        TargetUse *use = &schedule->uses.items[input->target];
        if (rows_count(use->rows) == 0)
            use->last_step = schedule->steps.count;
        use->rows = join(use->rows,
                         is_aligned ? widen(step.rows, input->reach, height) : (Rows){ 0, height });
    }
}

// The steps that follow this one have been found already.
static bool feeds_composite(const Schedule *schedule, const Frame *frame, Step step)
{
    const Step *next = schedule->steps.count ? array_last(&schedule->steps) : nullptr;
    return step.pass->kind == PASS_DRAW && next && next->pass->kind == PASS_COMPOSITE &&
           pass_inputs(frame, next->pass)->target == step.pass->output &&
           schedule->uses.items[step.pass->output].last_step == schedule->steps.count - 1 &&
           rows_count(step.rows) == rows_count(next->rows);
}

// The steps were found from last to first.
static void reverse(Schedule *schedule)
{
    Step *steps = schedule->steps.items;
    size_t count = schedule->steps.count;
    for (size_t i = 0; i < count / 2; i++) {
        Step early = steps[count - 1 - i];
        steps[count - 1 - i] = steps[i];
        steps[i] = early;
    }
    array_each (use, &schedule->uses)
        use->last_step = count - 1 - use->last_step;
    schedule->sampled_count = count;
    while (schedule->sampled_count > 0 && !steps[schedule->sampled_count - 1].pass->is_sampled)
        schedule->sampled_count--;
}

void schedule_make(Schedule *schedule, const Frame *frame, Size size, Goal goal, Rows rows)
{
    schedule->goal = goal == GOAL_PICTURE ? frame->picture : frame_lasting_target(frame, goal);
    schedule->steps.count = 0;
    array_resize(&schedule->uses, frame->targets.count + 1);
    TargetUse *uses = memset(schedule->uses.items, 0, array_bytes(&schedule->uses));
    if (schedule->goal)
        uses[schedule->goal] = (TargetUse){ rows, SIZE_MAX };
    for (size_t i = frame->passes.count; i-- > 0;) {
        const Pass *pass = &frame->passes.items[i];
        bool lasts = pass->output && frame_target(frame, pass->output)->lasts;
        Rows depth_rows = uses[pass->depth].rows;
        Step step = { pass, join(uses[pass->output].rows, depth_rows),
                      .wants_depth = rows_count(depth_rows) > 0 };
        if (lasts && (goal == GOAL_PICTURE || pass->output != schedule->goal))
            continue;
        if (lasts) // it may read more of itself than this worker writes
            step.rows = rows;
        if (rows_count(step.rows) == 0)
            continue;
        step.feeds_composite = feeds_composite(schedule, frame, step);
        note_inputs(schedule, frame, size, step);
        array_push(&schedule->steps, step);
    }
    reverse(schedule);
}

void schedule_free(Schedule *schedule)
{
    array_free(&schedule->steps);
    array_free(&schedule->uses);
}
