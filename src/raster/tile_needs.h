// What a tile can do without, going by what is in it.
#pragma once

#include "raster/tile_job.h"

// The fewest bits whose rounding does not show.
PixelFormat tile_format(const TileJob *job);
// Whether the first thing in it is opaque and covers it all, so that its colours need no clearing.
bool tile_starts_covered(const TileJob *job, TileView view);
