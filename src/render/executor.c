#include "render/executor.h"

#include "base/stats.h"
#include "gl/context.h"
#include "render/composite_pass.h"
#include "render/ground_pass.h"
#include "render/sampling.h"

static bool has_shutter(const Executor *executor)
{
    return executor->prepared->recipe.shutter > 0;
}

static Sampling shutter_sampling(const Executor *executor)
{
    const Recipe *recipe = &executor->prepared->recipe;
    return sampling_plan(recipe->samples, recipe->shutter, true, false);
}

static Sampling sampling_of(const Executor *executor, const Pass *pass)
{
    if (has_shutter(executor))
        return shutter_sampling(executor);
    bool draws = pass->kind == PASS_DRAW;
    bool samples_lens = draws && pass->draw.camera.aperture > 0 && !pass->draw.feeds_lens;
    return sampling_plan(executor->prepared->recipe.samples, 0, samples_lens, draws);
}

static double moment_of(const Executor *executor, int round)
{
    return has_shutter(executor) ? sampling_moment(shutter_sampling(executor), round) : 0;
}

// Records the scene at a round's moment, and finds the steps that lead to the goal.
static void seek(Executor *executor, int round)
{
    const Frame *frame = &executor->recorder.frame;
    Schedule *schedule = &executor->schedule;
    if (recorder_seek(&executor->recorder, executor->prepared, executor->frame,
                      moment_of(executor, round)))
        drawer_forget(&executor->drawer);
    schedule_make(schedule, frame, executor->prepared->recipe.size, executor->goal, executor->rows);
    targets_begin(&executor->targets, frame);
    for (TargetId id = 1; id <= frame->targets.count; id++) {
        if (frame_target(frame, id)->lasts &&
            rows_count(schedule->uses.items[id].rows) > rows_count(executor->rows))
            lasting_before_reading_others(executor->targets.lasting);
    }
}

// ---- One pass ----

// Whether the step's tiles go straight to the next step, which then has nothing left to do.
static bool is_fused(const Executor *executor, size_t index)
{
    const Step *step = &executor->schedule.steps.items[index];
    return step->feeds_composite && !has_shutter(executor) &&
           sampling_of(executor, step->pass).rounds == 1;
}

static PassRun start_step(Executor *executor, size_t index)
{
    const Step *step = &executor->schedule.steps.items[index];
    const Pass *pass = step->pass;
    Targets *targets = &executor->targets;
    bool has_output = pass->output && !is_fused(executor, index);
    return (PassRun){
        .prepared = executor->prepared,
        .frame = &executor->recorder.frame,
        .targets = targets,
        .pass = pass,
        .rows = step->rows,
        .output = has_output ? targets_write(targets, pass->output, step->rows) : nullptr,
        .depth = step->wants_depth ? targets_write(targets, pass->depth, step->rows) : nullptr,
        .part = pass->kind == PASS_DRAW && pass->draw.feeds_lens ? PART_SOLID : PART_ALL,
        .time = clock_time(executor->prepared->clock, executor->frame, 0),
        .offset = { .grid = 1 },
    };
}

static void end_step(Executor *executor, size_t index)
{
    const Pass *pass = executor->schedule.steps.items[index].pass;
    const PassInput *inputs = pass_inputs(&executor->recorder.frame, pass);
    for (const PassInput *input = inputs; input < inputs + pass->input_count; input++) {
        if (executor->schedule.uses.items[input->target].last_step == index)
            targets_release(&executor->targets, input->target);
    }
}

static PassRun at_round(const Executor *executor, PassRun run, int round)
{
    if (run.pass->is_sampled) {
        run.round = round;
        run.offset = sampling_offset(sampling_of(executor, run.pass), round);
        run.time =
            clock_time(executor->prepared->clock, executor->frame, moment_of(executor, round));
    }
    return run;
}

// Any but a DEFOCUS. If there is a film, the result is added to it.
static bool run_pass(Executor *executor, PassRun run, Film *film)
{
    if (run.pass->kind == PASS_DRAW) {
        draw_pass_run(&executor->drawer, &run, (TileDestination){ .film = film });
        return true;
    }
    g_assert(run.output);
    if (run.pass->kind == PASS_SHADER) {
        if (!shader_pass_run(&executor->shaders, &run))
            return false;
        stats_lap(TIME_SHADER);
    } else if (run.pass->kind == PASS_GROUND) {
        ground_pass_run(&run);
    } else if (run.pass->kind == PASS_BLUR) {
        Buffer result = buffer_view(run.output, run.rows);
        Size size = target_size(frame_target(run.frame, run.pass->output), run.targets->frame_size);
        blur_apply(&run.pass->blur, pass_run_input(&run, 0), size.height, &result);
    } else {
        composite_pass_run(&run);
    }
    if (film)
        film_add(film, run.output, run.rows);
    stats_lap(TIME_RESOLVE);
    return true;
}

// ---- The sample loop ----

// Under a shutter each round has a recording of its own. Runs that up to its last sampled pass, and
// gives the run of that one.
static bool run_moment(Executor *executor, int round, PassRun *last)
{
    seek(executor, round);
    size_t count = executor->schedule.sampled_count;
    for (size_t i = 0; i + 1 < count; i++) {
        if (!run_pass(executor, at_round(executor, start_step(executor, i), round), nullptr))
            return false;
        end_step(executor, i);
    }
    *last = start_step(executor, count - 1);
    return true;
}

// The frame's drawing, if it is all that is sampled and each tile shows only what lies there.
static const DrawPass *lone_drawing(const Executor *executor)
{
    const Step *step = executor->schedule.steps.items;
    bool is_lone = executor->schedule.sampled_count == 1 && step->pass->kind == PASS_DRAW &&
                   step->pass->input_count == 0 && !step->wants_depth;
    return is_lone && step->pass->draw.camera.aperture == 0 ? &step->pass->draw : nullptr;
}

// Records each moment, and tells whether enough of the picture stands still to be drawn apart.
static bool find_still_tiles(Executor *executor, int rounds)
{
    for (int round = 0; round < rounds; round++) {
        seek(executor, round);
        const DrawPass *drawing = lone_drawing(executor);
        if (drawing && round == 0)
            motion_begin(&executor->motion, executor->prepared->scene.resources, drawing,
                         executor->prepared->recipe.size);
        else if (!drawing || !motion_add(&executor->motion, drawing))
            return false;
    }
    return true;
}

static void add_tiles_of_kind(Executor *executor, TileKind kind)
{
    Sampling sampling =
        kind == TILE_MOVES
            ? shutter_sampling(executor)
            : sampling_plan(kind == TILE_STILL ? executor->prepared->recipe.samples : 1, 0, false,
                            true);
    seek(executor, 0);
    drawer_forget(&executor->drawer);
    Rows rows = motion_rows(&executor->motion, kind, executor->schedule.steps.items->rows);
    for (int round = 0; rows_count(rows) > 0 && round < sampling.rounds; round++) {
        seek(executor, kind == TILE_MOVES ? round : 0);
        PassRun run = at_round(executor, start_step(executor, 0), kind == TILE_MOVES ? round : 0);
        run.rows = rows;
        run.tiles = (TileChoice){ executor->motion.kinds.items, (uint8_t)kind };
        run.offset = sampling_offset(sampling, run.round = round);
        run_pass(executor, run, &executor->film);
    }
}

// Leaves the mean of all the rounds in the run's output.
static bool run_samples(Executor *executor, PassRun run)
{
    g_assert(run.output);
    Sampling sampling = sampling_of(executor, run.pass);
    Film *film = sampling.rounds > 1 ? &executor->film : nullptr;
    bool feeds_lens = run.pass->kind == PASS_DRAW && run.pass->draw.feeds_lens;
    if (film)
        film_begin(film, run.output->width, run.rows, sampling_is_linear(sampling) || feeds_lens);
    bool is_by_kind = has_shutter(executor) && find_still_tiles(executor, sampling.rounds);
    for (TileKind kind = 0; is_by_kind && kind < TILE_KIND_COUNT; kind++)
        add_tiles_of_kind(executor, kind);
    for (int round = 0; !is_by_kind && round < sampling.rounds; round++) {
        if ((has_shutter(executor) && !run_moment(executor, round, &run)) ||
            !run_pass(executor, at_round(executor, run, round), film))
            return false;
    }
    const Schedule *schedule = &executor->schedule;
    if (is_by_kind || (has_shutter(executor) && schedule->sampled_count < schedule->steps.count)) {
        seek(executor, 0); // the passes that follow are those of the first moment
        run = start_step(executor, schedule->sampled_count - 1);
    }
    if (film)
        film_develop(film, run.output, run.rows);
    stats_lap(TIME_RESOLVE);
    return true;
}

static void sample_drawing(void *executor, PassRun drawing)
{
    run_samples(executor, drawing); // only shaders can fail
}

static bool run_step(Executor *executor, size_t index)
{
    if (index > 0 && is_fused(executor, index - 1))
        return true;
    PassRun run = start_step(executor, index);
    if (is_fused(executor, index)) {
        PassRun drawing = at_round(executor, run, 0), next = start_step(executor, index + 1);
        draw_pass_run(&executor->drawer, &drawing, (TileDestination){ .composite = &next });
        return true;
    }
    if (run.pass->kind != PASS_DEFOCUS)
        return run.pass->is_sampled ? run_samples(executor, run) : run_pass(executor, run, nullptr);
    defocus_pass_run(&executor->defocuser, &run,
                     at_round(executor, start_step(executor, index - 1), 0), &executor->drawer,
                     sample_drawing, executor);
    stats_lap(TIME_LENS);
    return true;
}

const Buffer *executor_run(Executor *executor, int frame, Goal goal, Rows rows)
{
    const Schedule *schedule = &executor->schedule;
    executor->frame = frame;
    executor->goal = goal;
    executor->rows = rows;
    seek(executor, 0);
    targets_release(&executor->targets, FRAME_DEPTH);
    // Under a shutter, the last sampled step runs all those before it.
    size_t first = has_shutter(executor) ? MAX(schedule->sampled_count, 1) - 1 : 0;
    for (size_t i = first; i < schedule->steps.count; i++) {
        if (!run_step(executor, i))
            return nullptr;
        if (has_shutter(executor) && i == first && schedule->sampled_count > 0)
            i = schedule->sampled_count - 1; // of the recording that is now in hand
        end_step(executor, i);
    }
    bool ok = gl_check() && (goal != GOAL_PICTURE || fragment_check_loops());
    return ok ? targets_read(&executor->targets, schedule->goal) : nullptr;
}
