// Adds triangles to a stream: finds their tiles, and cuts those that are too large for GL to place.
#pragma once

#include "raster/stream.h"

// No primitive reaches farther than this many pixels from a tile that it is drawn in.
enum { GUARD_BAND = 4096 };

// A position among the pass's samples, in 256ths of their spacing.
typedef struct {
    int32_t x, y;
} FixedPoint;

enum { FIXED_SHIFT = 8, FIXED_LIMIT = 1 << 29 };

// The samples that a stream is for.
typedef struct {
    float scale, shift_x, shift_y;
    int right, top, bottom; // inclusive
    int tile_shift;
    int largest; // no triangle within this extent needs cutting
} SampleGrid;

SampleGrid sample_grid(const Stream *stream);

static inline FixedPoint fixed_point(const SampleGrid *grid, float x, float y)
{
    return (FixedPoint){
        (int32_t)fb_clamp((x - grid->shift_x) * grid->scale, -FIXED_LIMIT, FIXED_LIMIT),
        (int32_t)fb_clamp((y - grid->shift_y) * grid->scale, -FIXED_LIMIT, FIXED_LIMIT)
    };
}

typedef enum { TRIANGLE_UNSEEN, TRIANGLE_FITS, TRIANGLE_TOO_LARGE } TriangleFit;

// Gives the tiles under the box around three points, unless no sample lies in the box.
static inline TriangleFit triangle_fit(const SampleGrid *grid, FixedPoint a, FixedPoint b,
                                       FixedPoint c, TileBox *tiles)
{
    // A pattern may slide the samples by a quarter of their spacing, and GL rounds in its own way.
    enum { HALF = 1 << (FIXED_SHIFT - 1), SLACK = HALF / 2 + 8 };
    int left = (MIN(a.x, MIN(b.x, c.x)) + HALF - SLACK) >> FIXED_SHIFT;
    int top = (MIN(a.y, MIN(b.y, c.y)) + HALF - SLACK) >> FIXED_SHIFT;
    int right = (MAX(a.x, MAX(b.x, c.x)) - HALF + SLACK) >> FIXED_SHIFT;
    int bottom = (MAX(a.y, MAX(b.y, c.y)) - HALF + SLACK) >> FIXED_SHIFT;
    int extent = MAX(right - left, bottom - top), shift = grid->tile_shift;
    bool is_loose = MIN(right - left, bottom - top) > TIGHT_EXTENT << (shift - TILE_SHIFT);
    left = MAX(left, 0);
    top = MAX(top, grid->top);
    right = MIN(right, grid->right);
    bottom = MIN(bottom, grid->bottom);
    *tiles = (TileBox){ (uint16_t)(left >> shift), (uint16_t)(top >> shift),
                        (uint16_t)(right >> shift), (uint16_t)(bottom >> shift), is_loose };
    return left > right || top > bottom ? TRIANGLE_UNSEEN
           : extent > grid->largest     ? TRIANGLE_TOO_LARGE
                                        : TRIANGLE_FITS;
}

// For vertices that are in the stream, and in front of the near plane.
void triangle_add(const Batch *batch, const SampleGrid *grid, const uint32_t corner[3],
                  float distance);

// A position slot before the division: each of x, y and z is multiplied by w.
typedef struct {
    double x, y, z, w;
} Homogeneous;

// For a triangle of any size, which may reach behind the eye.
void triangle_add_clipped(const Batch *batch, const SampleGrid *grid, const uint32_t corner[3],
                          const Homogeneous at[3], float distance);
