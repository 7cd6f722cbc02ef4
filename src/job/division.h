// Divides a run into bands, and chooses how many workers draw them.
#pragma once

#include "render/plan.h"

typedef struct {
    int64_t frames;
    int samples;
    int jobs; // 0 for as many as there is room for
    bool wants_whole_frames;
    uint64_t scene_bytes; // that a worker needs besides its pixels, if `jobs` is 0
} Workload;

typedef struct {
    int workers;
    int bands, band_rows; // of a frame
    bool keeps_bands;     // the workers share the lasting targets, and each keeps to its own bands
} Division;

Division divide_work(const Plan *plan, Workload workload);
