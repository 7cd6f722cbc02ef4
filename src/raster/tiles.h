// Has GL paint the soup, one tile at a time.
#pragma once

#include "raster/bins.h"
#include "raster/raster.h"

enum { TILE_SAMPLES = 4 * TILE_SIDE * TILE_SIDE };

// Pixel (x, y) has its first sample at y * row_step + x * column_step, and any others that much
// farther on.
typedef struct {
    bool has_four;
    size_t row_step;
    int column_step; // 1, or 2 where pairs of samples are neighbours
    size_t others[3];
} SampleLayout;

struct TileSamples {
    PixelFormat target_format;
    bool resolves_as_light;
    SampleLayout layout;
    Pixel color[TILE_SAMPLES]; // premultiplied
    float depth[TILE_SAMPLES]; // as projection_matrix() has it
};

// Both must stay as they are while their tiles are drawn. The background is premultiplied.
void tiles_begin(const Soup *soup, const Bins *bins, Pixel background, bool wants_depth);
// `index` is into the bins' tiles.
void tiles_draw(int index, TileSamples *samples);
