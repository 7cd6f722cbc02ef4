// The drawings of one tile, whose samples lie one after another.
#pragma once

#include "raster/fragments.h"
#include "raster/programs.h"
#include "raster/scan.h"

typedef struct {
    const Stream *stream;
    const Bins *bins;
    const Tile *tile;
    TileView views[4];
    int view_count;
    SampleLayout layout;
} TileJob;

// `index` is into the bins' tiles.
TileJob tile_job(const Stream *stream, const Bins *bins, int index);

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

// Whether its triangles can be told apart by ids, as fragments.h has them.
static inline bool job_run_has_ids(const TileJob *job, uint32_t run)
{
    return run < MAX_DEFERRED_RUNS && !(job_runs(job)[run].index_count / 3 >> ID_TRIANGLE_BITS);
}

// Scans a run's triangles for one of the drawings. `stack` may be nullptr.
void job_scan_run(const TileJob *job, uint32_t run, TileView view, ScanLayer nearest,
                  ScanStack *stack);
