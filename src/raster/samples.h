// A tile's samples, as GL drew them.
#pragma once

#include "raster/pass.h"

enum { TILE_SAMPLES = 4 * TILE_SIDE * TILE_SIDE };

// Pixel (x, y) has its first sample at y * row_step + x * column_step, and any others that much
// farther on.
typedef struct {
    bool has_four;
    size_t row_step;
    int column_step; // 1, or 2 where pairs of samples are neighbours
    size_t others[3];
} SampleLayout;

static inline size_t sample_at(const SampleLayout *layout, int x, int y, int sample)
{
    return y * layout->row_step + x * layout->column_step +
           (sample ? layout->others[sample - 1] : 0);
}

typedef struct {
    const RasterPass *pass;
    PixelFormat format;
    SampleLayout layout;
    union { // premultiplied
        Pixel bytes[TILE_SAMPLES];
        uint64_t words[TILE_SAMPLES];
        float floats[4 * TILE_SAMPLES];
    };
    float depth[TILE_SAMPLES];
} TileSamples;
