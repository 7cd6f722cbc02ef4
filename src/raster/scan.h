// Finds the nearest triangle at each sample, and colours nothing. For this alone llvmpipe takes ten
// times as long, as it sets up each triangle for shading. The rules are GL's: corners are rounded
// to 256ths, and a sample on a shared edge belongs to just one of its triangles.
#pragma once

#include "base/simd.h"
#include "raster/triangles.h"

// No triangle may span more than 8192 samples, or its edge functions would overflow.
enum { SCAN_LANES = 8, SCAN_BLOCK = 128, SCAN_MAX_LAYERS = 6 };

typedef struct {
    float *depths; // stored depths: the greatest is the nearest
    uint32_t *ids; // may be nullptr
} ScanLayer;

// What lies in front of the nearest occluder: each sample's first triangle, its second, and so on.
typedef struct {
    ScanLayer layers[SCAN_MAX_LAYERS];
    int count; // one more than the most if they did not all fit
} ScanStack;

// Depths, by sample across and down.
typedef struct {
    double per_x, per_y, at_first;
} ScanSlope;

typedef struct {
    ScanLayer nearest;
    int width, height; // the width is a multiple of SCAN_LANES
    // If it is set, triangles go on it and hide nothing. Ids that it does not count are 0.
    ScanStack *stack;
    const ScanSlope *plane; // if it is set, it gives all the depths
} ScanTarget;

// From the first sample. Depths follow the exact place, or faces in one plane would not tie.
typedef struct {
    int32_t x, y; // in 256ths of a sample's spacing
    float exact_x, exact_y, depth;
} ScanVertex;

// The first sample lies at (0.5, 0.5).
INLINE ScanVertex scan_vertex(float x, float y, float depth)
{
    const float unit = 1 << FIXED_SHIFT;
    return (ScanVertex){ (int32_t)rintf((x - 0.5f) * unit), (int32_t)rintf((y - 0.5f) * unit),
                         x - 0.5f, y - 0.5f, depth };
}

typedef int32_t ScanInts __attribute__((vector_size(4 * SCAN_LANES), aligned(4)));
typedef float ScanFloats __attribute__((vector_size(4 * SCAN_LANES), aligned(4)));

INLINE void scan_store(const ScanLayer *layer, size_t at, const ScanInts *wins,
                       const ScanFloats *depth, uint32_t id)
{
    ScanInts *depths = (ScanInts *)(layer->depths + at);
    *depths = ((ScanInts)*depth & *wins) | (*depths & ~*wins);
    if (layer->ids)
        *(ScanInts *)(layer->ids + at) =
            ((int32_t)id & *wins) | (*(ScanInts *)(layer->ids + at) & ~*wins);
}

INLINE bool scan_any(const ScanInts *lanes)
{
    uint64_t words[SCAN_LANES / 2];
    memcpy(words, lanes, sizeof words);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

// Of two at one depth, the later shows.
INLINE void scan_stack(const ScanTarget *target, size_t at, ScanInts *wins, const ScanFloats *depth,
                       uint32_t id)
{
    ScanStack *stack = target->stack;
    *wins &= (*depth > *(ScanFloats *)(target->nearest.depths + at)) |
             (*(ScanInts *)(target->nearest.ids + at) < (int32_t)id);
    for (int i = 0; i <= SCAN_MAX_LAYERS && scan_any(wins); i++) {
        stack->count = MAX(stack->count, i + 1);
        if (i == SCAN_MAX_LAYERS)
            return;
        ScanInts fits = *wins & (*(ScanInts *)(stack->layers[i].ids + at) == 0);
        scan_store(&stack->layers[i], at, &fits, depth, id);
        *wins &= ~fits;
    }
}

INLINE ScanSlope scan_slope(ScanVertex a, ScanVertex b, ScanVertex c)
{
    double bx = (double)b.exact_x - a.exact_x, by = (double)b.exact_y - a.exact_y,
           cx = (double)c.exact_x - a.exact_x, cy = (double)c.exact_y - a.exact_y;
    double to_b = (double)b.depth - a.depth, to_c = (double)c.depth - a.depth,
           area = bx * cy - by * cx;
    // Rounding may carry a sliver over a sample that is far outside it.
    double scale =
        fabs(area) * (1 << FIXED_SHIFT) > fabs(bx) + fabs(by) + fabs(cx) + fabs(cy) ? 1 / area : 0;
    double per_x = (to_b * cy - to_c * by) * scale, per_y = (to_c * bx - to_b * cx) * scale;
    return (ScanSlope){ per_x, per_y, a.depth - per_x * a.exact_x - per_y * a.exact_y };
}

// `corners` turn so that the triangle's area is positive.
INLINE void scan_block(const ScanTarget *target, const ScanVertex corners[3],
                       const ScanSlope *slope, uint32_t id, int left, int top, int right,
                       int bottom)
{
    const ScanInts lanes = { 0, 1, 2, 3, 4, 5, 6, 7 };
    ScanInts rows[3];
    int32_t per_x[3], per_y[3];
    for (int i = 0; i < 3; i++) {
        ScanVertex from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
        per_x[i] = from.y - to.y;
        per_y[i] = to.x - from.x;
        int64_t edge = (int64_t)per_x[i] * ((left << FIXED_SHIFT) - from.x) +
                       (int64_t)per_y[i] * ((top << FIXED_SHIFT) - from.y);
        bool owns_edge = per_x[i] > 0 || (per_x[i] == 0 && per_y[i] > 0);
        rows[i] = (int32_t)CLAMP((edge - !owns_edge) >> FIXED_SHIFT, -(1 << 30), 1 << 30) +
                  lanes * per_x[i];
    }
    const ScanFloats rises = (float)slope->per_x * __builtin_convertvector(lanes, ScanFloats);
    for (int y = top; y <= bottom; y++) {
        ScanInts a = rows[0], b = rows[1], c = rows[2];
        double at_row = slope->at_first + slope->per_y * y;
        for (int x = left; x <= right; x += SCAN_LANES) {
            size_t at = (size_t)y * target->width + x;
            ScanFloats depth = (float)(at_row + slope->per_x * x) + rises;
            ScanInts wins =
                ~((a | b | c) >> 31) & (depth >= *(ScanFloats *)(target->nearest.depths + at));
            if (target->stack)
                scan_stack(target, at, &wins, &depth, id);
            else
                scan_store(&target->nearest, at, &wins, &depth, id);
            a += SCAN_LANES * per_x[0], b += SCAN_LANES * per_x[1], c += SCAN_LANES * per_x[2];
        }
        for (int i = 0; i < 3; i++)
            rows[i] += per_y[i];
    }
}

// Either side of it.
INLINE void scan_triangle(const ScanTarget *target, ScanVertex a, ScanVertex b, ScanVertex c,
                          uint32_t id)
{
    enum { UP = (1 << FIXED_SHIFT) - 1 };
    int left = MAX((MIN(a.x, MIN(b.x, c.x)) + UP) >> FIXED_SHIFT, 0);
    int top = MAX((MIN(a.y, MIN(b.y, c.y)) + UP) >> FIXED_SHIFT, 0);
    int right = MIN(MAX(a.x, MAX(b.x, c.x)) >> FIXED_SHIFT, target->width - 1);
    int bottom = MIN(MAX(a.y, MAX(b.y, c.y)) >> FIXED_SHIFT, target->height - 1);
    if ((left > right) | (top > bottom))
        return;
    int64_t area = (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
    const ScanVertex corners[3] = { a, area > 0 ? b : c, area > 0 ? c : b };
    const ScanSlope slope = target->plane ? *target->plane : scan_slope(a, b, c);
    for (int y = top; area != 0 && y <= bottom; y += SCAN_BLOCK) {
        for (int x = left & -SCAN_LANES; x <= right; x += SCAN_BLOCK)
            scan_block(target, corners, &slope, id, x, y, MIN(x + SCAN_BLOCK - 1, right),
                       MIN(y + SCAN_BLOCK - 1, bottom));
    }
}
