// Renders a list of frames into a sink, on all the cores.
#pragma once

#include "base/options.h"
#include "output/sink.h"

// How work is done. None of it changes a pixel, but for the back end, and that only slightly.
typedef struct {
    int jobs; // 0 for as many as there is room for
    Backend backend;
    double frame_timeout; // seconds; 0 for none
} WorkerOptions;

extern const Option WORKER_OPTIONS[];

typedef struct {
    PreparedRecipe *prepared;
    WorkerOptions worker_options;
    const Frames *frames;
    Sink *sink;
    bool shows_progress;
    bool wants_whole_frames; // the sink cannot take bands
    const char *unit;        // of the progress; "frames" if nullptr
    // If set, a seed for each of the frames, which must be whole. The recipe is then not yet set
    // up: a new worker does that for each.
    const uint64_t *seeds;
    // If set, it is shown each band in the worker that drew it.
    void (*observe)(void *observer, const Band *band);
    void *observer;
} Job;

// Loads the GL library for the recipe. With `thoroughly`, also has a worker start GL and compile
// the shader: for a caller that is about to do what cannot be undone.
bool job_prepare(PreparedRecipe *prepared, WorkerOptions worker_options, bool thoroughly);
// The sink stays open.
bool job_run(const Job *job);
