// Which of a tile's costly triangles each sample shows.
#pragma once

#include "raster/tile_job.h"

typedef struct {
    uint32_t ids[TILE_SAMPLES];
    float depths[TILE_SAMPLES];
} VisibleLayer;

// Starts as all zeros.
typedef struct {
    VisibleLayer nearest; // of the occluders
    // What lies over those, in the order of drawing.
    VisibleLayer layers[SCAN_MAX_LAYERS];
    int layer_count;
    bool is_whole;      // so nothing is left for GL to draw
    uint32_t run_count; // the occluders among so many first runs make `nearest`
} Visibility;

// False if nothing in the tile is worth deferring.
bool visibility_find(Visibility *visibility, const TileJob *job);

static inline bool visibility_has_run(const Visibility *visibility, const TileJob *job,
                                      uint32_t run)
{
    return run < visibility->run_count && job_state(job, run)->is_occluder;
}
