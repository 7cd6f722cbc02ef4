// Works back from some rows of one target to the passes that make them, and the rows of each.
#pragma once

#include "canvas/frame.h"
#include "image/buffer.h"

// The number of a lasting target, to bring it up to this frame; or else the frame's picture.
typedef int Goal;
enum { GOAL_PICTURE = -1 };

typedef struct {
    const Pass *pass;
    Rows rows;
    bool wants_depth; // a later step reads the pass's depth
    // A DRAW whose colours only the next step reads, a COMPOSITE: they need never be stored.
    bool feeds_composite;
} Step;

typedef struct {
    Rows rows;        // that the steps read; empty if none does
    size_t last_step; // that reads it
} TargetUse;

// Starts as all zeros.
typedef struct {
    TargetId goal;
    ARRAY(Step) steps;     // in running order
    ARRAY(TargetUse) uses; // by TargetId
    size_t sampled_count;  // of the steps up to the last sampled one
} Schedule;

// Other lasting targets are taken as they are. `rows` start on a tile, and so do all
// that follow from them.
void schedule_make(Schedule *schedule, const Frame *frame, Size size, Goal goal, Rows rows);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Schedule, schedule_free)
