// Has GL paint the soup, one tile at a time.
#pragma once

#include "geometry/bins.h"

enum { TILE_SAMPLES = 4 * TILE_SIDE * TILE_SIDE };

// A square of TILE_SIDE x grid samples a side, top row first.
typedef struct {
    int grid;
    Pixel color[TILE_SAMPLES]; // premultiplied
    float depth[TILE_SAMPLES]; // as projection_matrix() has it
} TileSamples;

// Both must stay as they are while their tiles are drawn. The background is premultiplied.
void raster_begin(const Soup *soup, const Bins *bins, Pixel background, bool wants_depth);
// `index` is into the bins' tiles.
void raster_tile(int index, TileSamples *samples);
