// Where the time goes, for --stats: totals that this process and all its workers add to.
#pragma once

#include <stdint.h>

typedef enum {
    TIME_LOADING,
    TIME_SETUP,
    TIME_STARTING_GL,
    TIME_STEP,
    TIME_DRAW,
    TIME_GEOMETRY,
    TIME_RASTER,
    TIME_RESOLVE,
    TIME_LENS,
    TIME_SHADER,
    TIME_OUTPUT,
    TIME_UNCOUNTED, // waiting for others
    COUNT_PASSES,
    COUNT_SHAPES,
    COUNT_TRIANGLES,
    COUNT_DRAW_CALLS,
    STAT_COUNT,
} Stat;

// Until this is called, the rest do nothing.
void stats_enable();
// Charges the time since this process's last lap.
void stats_lap(Stat stat);
void stats_add(Stat stat, uint64_t amount);
// A time is in nanoseconds.
uint64_t stats_total(Stat stat);
