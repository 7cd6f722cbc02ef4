// Finds where a shadow's edge is too sharp to be shaded once a pixel.
#pragma once

#include "raster/tile_job.h"

// Copies the ids of the pixels that may hold one to `edge_ids`, and tells whether there are any.
bool shadow_edges_find(const TileJob *job, const TileSamples *samples, const uint32_t *ids,
                       uint32_t *edge_ids);
