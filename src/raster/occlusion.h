// Spares GL the triangles that show in none of a tile's samples, where opaque things lie deep.
#pragma once

#include "raster/tile_job.h"

// Shortens the tile's runs, in the bins that the job is for.
void occlusion_cull(const TileJob *job, Bins *bins);
