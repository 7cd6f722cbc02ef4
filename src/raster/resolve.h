// From a tile's samples to its pixels.
#pragma once

#include "raster/samples.h"

typedef struct {
    int left, top, width, height; // pixels of the frame
    const TileSamples *samples;   // nullptr where there is only the background, at no depth
} RasterTile;

// For a tile with samples. `stride` is in pixels.
// Premultiplied colours, in the pass's format.
void raster_resolve_colors(const RasterTile *tile, void *pixels, size_t stride);
// A pixel takes its nearest sample's depth, as projection_depth() has it; with `keep_nearer`, only
// if it has no nearer one.
void raster_resolve_depths(const RasterTile *tile, bool keep_nearer, float *depths, size_t stride);
