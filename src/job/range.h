// Which frames a run draws.
#pragma once

#include "base/options.h"
#include "output/sink.h"

enum { MAX_FRAMES = 10000000, LAST_FRAME = 2000000000, FRAMES_WITHOUT_LOOP = 120 };

typedef struct {
    int index, count; // from 1; both 0 for the whole job
} Shard;

// As options leave it, zero means the default.
typedef struct {
    int count, start, step;
    Shard shard;
} Range;

extern const Option RANGE_OPTIONS[]; // without --shard
extern const OptionType OPTION_SHARD;

// Fills in the defaults: every frame of one loop, or of FRAMES_WITHOUT_LOOP if `loop_frames` is 0.
bool range_complete(Range *range, int loop_frames);
int range_last(Range range);
// Shards take turns, so each gets its share of the costly stretches.
void range_list(Range range, Frames *frames);
