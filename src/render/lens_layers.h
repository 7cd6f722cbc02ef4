// The layers into which lens.c slices a picture, and the arithmetic of blurring one square block.
//
// Defocus is measured here as spread: the radius of blur squared, with its sign. Layer 0 is sharp;
// layers 1, 2, 3, 4 ... have spreads 1, 4, 8, 16 ... behind the focus, and their negatives lie in
// front.
#pragma once

#include "base/simd.h"
#include "render/lens.h"

enum { LAST_LAYER = 27 }; // a radius of 11585 pixels

// A set of layers: the bit for layer n is n + LAST_LAYER.
typedef uint64_t Layers;

static inline Layers layer_bit(int layer)
{
    return (Layers)1 << (layer + LAST_LAYER);
}

INLINE float spread_of(Defocus defocus, float stored_depth)
{
    float radius = defocus.at_infinity - defocus.slope * stored_depth;
    radius = radius < defocus.limit ? radius : defocus.limit;
    radius = radius > -defocus.limit ? radius : -defocus.limit;
    return radius * fabsf(radius);
}

float layer_spread(int layer);

// A layer is blurred at a lower resolution, where a texel is this many pixels wide and the disc's
// radius is 2 or 2.8 texels.
static inline int layer_scale(int layer)
{
    return abs(layer) < 4 ? 1 : 1 << (abs(layer) / 2 - 1);
}

// Its kernel reaches this many texels each way.
static inline int layer_half(int layer)
{
    return abs(layer) < 4 ? abs(layer) : 2;
}

// How many pixels outside a block it is read: the kernel's reach, and a texel for enlarging.
static inline int layer_margin(int layer)
{
    return (layer_half(layer) + 1) * layer_scale(layer);
}

// In the frame's pixels. The side is a power of two, at least 8 times any of its layers' scales.
typedef struct {
    int left, top, side;
} Block;

// Writes the part of the block that lies within `rows`, which start at the frame's row `top`.
void block_blur(Defocus defocus, const Plate *plate, bool has_alpha, Block block, Layers layers,
                int top, Image *rows);
