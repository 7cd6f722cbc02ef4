// The drawings of one tile, whose samples lie one after another.
#pragma once

#include "raster/bins.h"
#include "raster/programs.h"

typedef struct {
    const Stream *stream;
    const Bins *bins;
    const Tile *tile;
    TileView views[4];
    int view_count;
} TileJob;

static inline const Run *job_runs(const TileJob *job)
{
    return job->bins->runs.items + job->tile->first_run;
}

static inline const PipelineState *job_state(const TileJob *job, uint32_t run)
{
    return &job->stream->states.items[job_runs(job)[run].state];
}

static inline Size tile_view_size(TileView view)
{
    return (Size){ TILE_SIDE * view.across, TILE_SIDE * view.down };
}
