// How a run's work can be split among workers. It follows from the passes of frame 0.
#pragma once

#include "canvas/frame.h"

typedef enum {
    SPLIT_FRAMES, // nothing lasts: any worker can take any frame, or any band of one
    SPLIT_BANDS,  // each worker keeps its own bands of the lasting targets, through all the frames
    SPLIT_PASSES, // lasting targets stay in GL, so there is one worker
} Split;

typedef struct {
    Size size;
    Split split;
    // How many rows around a band are drawn for it as well; REACH_ANYWHERE if it takes them all.
    int reach;
    bool defocuses;        // which draws rows around a band too, but does not keep them
    ARRAY(Target) lasting; // by number
    size_t lasting_bytes;  // that the workers share
    size_t pixel_bytes;    // of a worker's other targets, for each pixel that it draws
    size_t fixed_bytes;    // of those with a size of their own
} Plan;

Plan plan_make(const Frame *frame, Size size);
// How tall the bands of a very large frame should be.
int plan_band_rows(const Plan *plan);
// Fails if the targets would take more memory than the limit.
bool plan_check(const Plan *plan);
void plan_free(Plan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_free)

// A frame's bands are `rows` tall, a multiple of TILE_SIDE. A worker's share is every `stride`th
// band, from its `first`.
typedef struct {
    int rows;
    int first, stride;
} BandShare;
