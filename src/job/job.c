#include "job/job.h"

#include "base/stats.h"
#include "job/capacity.h"
#include "job/pool.h"
#include "job/progress.h"

const Option WORKER_OPTIONS[] = {
    { "--jobs", "N", &OPTION_INTEGER, offsetof(WorkerOptions, jobs),
      "workers (as many as cores and memory allow)", 'j', .min = 1, .max = MAX_JOBS },
    { "--backend", "NAME", &OPTION_CHOICE, offsetof(WorkerOptions, backend),
      "osmesa, egl, or gpu for a real device (software)", .choices = BACKEND_NAMES },
    { "--frame-timeout", "SECONDS", &OPTION_NUMBER, offsetof(WorkerOptions, frame_timeout),
      "fail if setup, a step or a frame takes longer (none)", .min = 0.001, .max = 1e6 },
    { 0 },
};

// A larger frame is drawn in bands, to bound a worker's memory. With depth of field each band needs
// rows of its neighbours too, so they are taller.
enum { LARGEST_WHOLE_FRAME = 3840 * 2160, BAND_PIXELS = 4 << 20, BLURRED_BAND_PIXELS = 10 << 20 };

typedef struct {
    const Job *job;
    int band_rows, bands;
    Progress progress;
    Renderer *renderer;
} Dispatch;

static int64_t area_of(const PreparedRecipe *prepared)
{
    return (int64_t)prepared->recipe.size.width * prepared->recipe.size.height;
}

int job_worker_count(const PreparedRecipe *prepared, WorkerOptions worker_options)
{
    enum { BYTES_FOR_MESA = 100 << 20, BYTES_A_PIXEL = 32 };
    int64_t pixels = prepared_needs_whole_frames(prepared)
                         ? area_of(prepared)
                         : MIN(area_of(prepared), LARGEST_WHOLE_FRAME);
    return worker_options.jobs
               ? worker_options.jobs
               : capacity_workers(BYTES_FOR_MESA + BYTES_A_PIXEL * (uint64_t)pixels);
}

static int choose_band_rows(const Job *job, int workers)
{
    enum { LEAST_WORK = 1 << 20 }; // samples that are worth starting another worker for
    const Recipe *recipe = &job->prepared->recipe;
    int64_t area = area_of(job->prepared), frames = (int64_t)job->frames->count;
    if (job->wants_whole_frames || prepared_needs_whole_frames(job->prepared))
        return recipe->size.height;
    // With fewer frames than workers, the workers share each frame.
    int64_t bands = frames < workers
                        ? MIN((workers + frames - 1) / frames, area * recipe->samples / LEAST_WORK)
                        : 1;
    if (area > LARGEST_WHOLE_FRAME)
        bands = MAX(
            bands, 1 + area / (job->prepared->player.has_lens ? BLURRED_BAND_PIXELS : BAND_PIXELS));
    int64_t tile_rows = (recipe->size.height + TILE_SIDE - 1) / TILE_SIDE;
    return TILE_SIDE * (int)((tile_rows + MAX(bands, 1) - 1) / MAX(bands, 1));
}

static Band band_of(const Dispatch *dispatch, int64_t task)
{
    Size size = dispatch->job->prepared->recipe.size;
    int top = (int)(task % dispatch->bands) * dispatch->band_rows;
    return (Band){ dispatch->job->frames->items[task / dispatch->bands],
                   top,
                   { size.width, MIN(dispatch->band_rows, size.height - top), NULL } };
}

static bool start(void *context)
{
    Dispatch *dispatch = context;
    dispatch->renderer = renderer_open(dispatch->job->prepared);
    return dispatch->renderer;
}

static bool work(void *context, int64_t task, Bytes *result)
{
    Dispatch *dispatch = context;
    Sink *sink = dispatch->job->sink;
    Band band = band_of(dispatch, task);
    bool ok = renderer_draw(dispatch->renderer, &band) && sink->encode(sink, &band, result);
    stats_lap(TIME_OUTPUT);
    return ok;
}

static bool collect(void *context, int64_t task, const Bytes *result)
{
    Dispatch *dispatch = context;
    Sink *sink = dispatch->job->sink;
    Band band = band_of(dispatch, task);
    progress_update(&dispatch->progress, (double)(task + 1) / dispatch->bands);
    return sink->collect(sink, &band, result);
}

static void explain_death(void *context, int64_t task)
{
    Dispatch *dispatch = context;
    fail_at_frame(dispatch->job->prepared, band_of(dispatch, task).frame);
}

bool job_run(const Job *job)
{
    if (job->frames->count == 0)
        return true;
    int workers = job_worker_count(job->prepared, job->worker_options);
    Dispatch dispatch = { job, .band_rows = choose_band_rows(job, workers) };
    dispatch.bands = (job->prepared->recipe.size.height - 1) / dispatch.band_rows + 1;
    dispatch.progress = progress_start(job->shows_progress ? job->prepared->scene.name : NULL,
                                       "frames", (double)job->frames->count);
    bool ok = pool_run(&(Pool){ (int64_t)job->frames->count * dispatch.bands, workers,
                                .context = &dispatch, .start = start, .work = work,
                                .collect = collect, .explain_death = explain_death });
    progress_clear(&dispatch.progress);
    return ok;
}

static bool try_starting(void *prepared, G_GNUC_UNUSED int64_t task, G_GNUC_UNUSED Bytes *result)
{
    return renderer_open(prepared);
}

bool job_prepare(PreparedRecipe *prepared, WorkerOptions worker_options, bool thoroughly)
{
    return renderer_load(prepared, worker_options.backend) &&
           (!thoroughly || pool_run(&(Pool){ 1, 1, .context = prepared, .work = try_starting }));
}
