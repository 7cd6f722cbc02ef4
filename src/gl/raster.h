// Has GL paint the soup, one tile at a time.
#pragma once

#include "geometry/bins.h"

enum { TILE_SAMPLES = 4 * TILE_SIDE * TILE_SIDE };

// Pixel (x, y) has its first sample at y * row_step + x * column_step, and any others that much
// farther on.
typedef struct {
    bool has_four;
    size_t row_step;
    int column_step; // 1, or 2 where pairs of samples are neighbours
    size_t others[3];
} SampleLayout;

typedef struct {
    SampleLayout layout;
    Pixel color[TILE_SAMPLES]; // premultiplied
    float depth[TILE_SAMPLES]; // as projection_matrix() has it
} TileSamples;

// Both must stay as they are while their tiles are drawn. The background is premultiplied.
void raster_begin(const Soup *soup, const Bins *bins, Pixel background, bool wants_depth);
// `index` is into the bins' tiles.
void raster_tile(int index, TileSamples *samples);
