#include "job/job.h"

#include "base/stats.h"
#include "job/capacity.h"
#include "job/division.h"
#include "job/footprint.h"
#include "job/pool.h"
#include "job/progress.h"
#include "render/recorder.h"

const Option WORKER_OPTIONS[] = {
    { "--jobs", "N", &OPTION_INTEGER, offsetof(WorkerOptions, jobs),
      "workers (as many as cores and memory allow)", 'j', .min = 1, .max = MAX_JOBS },
    { "--backend", "NAME", &OPTION_CHOICE, offsetof(WorkerOptions, backend),
      "osmesa, egl, or gpu for a real device (software)", .choices = BACKEND_NAMES },
    { "--frame-timeout", "SECONDS", &OPTION_NUMBER, offsetof(WorkerOptions, frame_timeout),
      "fail if setup, a step or a frame takes longer (none)", .min = 0.001, .max = 1e6 },
    {},
};

typedef struct {
    const Job *job;
    Division division;
    int threads;      // of GL, in each worker
    Lasting *lasting; // nullptr unless the workers share it
    Progress progress;
    Renderer *renderer;
} Dispatch;

static Band band_of(const Dispatch *dispatch, int64_t task)
{
    Size size = dispatch->job->prepared->recipe.size;
    int top = (int)(task % dispatch->division.bands) * dispatch->division.band_rows;
    return (Band){ dispatch->job->frames->items[task / dispatch->division.bands], top,
                   .rows = { size.width, MIN(dispatch->division.band_rows, size.height - top),
                             nullptr } };
}

static bool start(void *context, int worker, int64_t task)
{
    Dispatch *dispatch = context;
    const Job *job = dispatch->job;
    if (job->seeds) { // this worker is new, and the scene's statics untouched
        job->prepared->recipe.seed = job->seeds[task];
        if (!prepared_set_up(job->prepared))
            return false;
    }
    gl_use_threads(dispatch->threads);
    BandShare share = { dispatch->division.band_rows, worker, dispatch->division.workers };
    dispatch->renderer = renderer_open(job->prepared, dispatch->lasting, share);
    return dispatch->renderer;
}

static bool work(void *context, int64_t task, Bytes *result)
{
    Dispatch *dispatch = context;
    Sink *sink = dispatch->job->sink;
    Band band = band_of(dispatch, task);
    bool has_next = !dispatch->job->seeds && band.frame < *array_last(dispatch->job->frames);
    bool ok = renderer_draw(dispatch->renderer, &band) &&
              (!has_next || renderer_look_ahead(dispatch->renderer)) &&
              sink->encode(sink, &band, result);
    if (ok && dispatch->job->observe)
        dispatch->job->observe(dispatch->job->observer, &band);
    stats_lap(TIME_OUTPUT);
    return ok;
}

static bool collect(void *context, int64_t task, const Bytes *result)
{
    Dispatch *dispatch = context;
    Sink *sink = dispatch->job->sink;
    Band band = band_of(dispatch, task);
    progress_update(&dispatch->progress, (double)(task + 1) / dispatch->division.bands);
    return sink->collect(sink, &band, result);
}

static void explain_death(void *context, int64_t task)
{
    Dispatch *dispatch = context;
    fail_at_frame(dispatch->job->prepared, band_of(dispatch, task).frame);
}

// A process for each core is faster than llvmpipe's threads. But the cores that get none can still
// share a shader's passes, which are large.
static int count_threads(const Job *job, const Plan *plan, Division division)
{
    if (job->prepared->scene.definition.draw && plan->split != SPLIT_PASSES)
        return 1;
    int64_t workers = MIN(division.workers, (int64_t)job->frames->count * division.bands);
    return (int)((job->worker_options.jobs ?: capacity_workers(1)) / workers);
}

bool job_run(const Job *job)
{
    if (job->frames->count == 0)
        return true;
    g_auto(Plan) plan = {};
    if (!recipe_plan(job->prepared, &plan))
        return false;
    Workload workload = { (int64_t)job->frames->count, job->prepared->recipe.samples,
                          job->worker_options.jobs, .wants_whole_frames = job->wants_whole_frames };
    if (!workload.jobs)
        workload.scene_bytes = footprint_of_scene(job->prepared, &plan);
    Division division = divide_work(&plan, workload);
    g_autoptr(Lasting) lasting =
        division.keeps_bands ? lasting_new(&plan, division.workers) : nullptr;
    Dispatch dispatch = { job, division, count_threads(job, &plan, division), .lasting = lasting };
    dispatch.progress = progress_start(job->shows_progress ? job->prepared->scene.name : nullptr,
                                       job->unit ?: "frames", (double)job->frames->count);
    bool ok = pool_run(&(Pool){ (int64_t)job->frames->count * division.bands, division.workers,
                                .isolates_tasks = job->seeds != nullptr, .context = &dispatch,
                                .start = start, .work = work, .collect = collect,
                                .explain_death = explain_death,
                                .round = division.keeps_bands ? division.bands : 0 });
    progress_clear(&dispatch.progress);
    return ok;
}

static bool try_starting(void *prepared, int64_t, Bytes *)
{
    return renderer_open(prepared, nullptr, (BandShare){});
}

bool job_prepare(PreparedRecipe *prepared, WorkerOptions worker_options, bool thoroughly)
{
    g_auto(Plan) plan = {};
    return recipe_plan(prepared, &plan) && renderer_load(prepared, worker_options.backend) &&
           (!thoroughly || pool_run(&(Pool){ 1, 1, .context = prepared, .work = try_starting }));
}
