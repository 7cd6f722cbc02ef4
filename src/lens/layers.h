// The layers into which a picture is sliced.
//
// Defocus is measured here as spread: the circle of confusion's radius squared, with its sign.
// Layer 0 is sharp; layers 1, 2, 3, 4 ... have spreads 1, 4, 8, 16 ... behind the focus, and their
// negatives lie in front.
#pragma once

#include "base/simd.h"
#include "lens/image.h"

#include <math.h>

enum {
    LAST_LAYER = 27, // a radius of 11585 pixels
    // Layers up to this one are blurred block by block. The wide ones beyond it would need margins
    // larger than the blocks, so they are blurred once for the whole picture, at WIDE_SCALE or
    // coarser.
    LAST_NARROW_LAYER = 7,
    WIDE_SCALE = 8,
    BLOCK_SIDE = LENS_BLOCK_SIDE,
    CELL = 16, // wider than any narrow layer's margin
};

// Some whole cells of one block, in the frame's pixels.
typedef struct {
    int left, top;
    Size size;
} Area;

// A set of layers: the bit for layer n is n + LAST_LAYER.
typedef uint64_t Layers;

static inline Layers layer_bit(int layer)
{
    return (Layers)1 << (layer + LAST_LAYER);
}

// In front of the focus, a thing shared by two layers fades inward only as far as the narrower one
// does. This makes up for that, on average.
constexpr float NEAR_WIDENING = 1.15f;

INLINE float spread_of(Defocus defocus, float stored_depth)
{
    float radius = defocus.at_infinity - defocus.slope * stored_depth;
    radius = radius < defocus.limit ? radius : defocus.limit;
    radius = radius > -defocus.limit ? radius : -defocus.limit;
    return radius * (radius > 0 ? radius : -NEAR_WIDENING * radius);
}

// The layer on the sharper side of a spread is the exponent of its float, give or take.
INLINE int inner_layer(float spread)
{
    int32_t bits = 0;
    memcpy(&bits, &spread, sizeof bits);
    int exponent = (bits >> 23 & 255) - 127;
    return exponent < 0 ? 0 : exponent < 2 ? 1 : exponent;
}

static inline float layer_spread(int layer)
{
    int steps = abs(layer);
    return copysignf((float)(steps < 2 ? steps : 1 << steps), (float)layer);
}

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

// How many pixels outside a region it is read: the kernel's reach, and a texel for enlarging.
static inline int layer_margin(int layer)
{
    return (layer_half(layer) + 1) * layer_scale(layer);
}

// The edge of a near, blurred thing lets through what the pinhole never saw behind it. What is as
// blurred spreads under it anyway, but what is sharper must be filled in. Some layers make such an
// infill, for the next layer and all nearer ones, by blurring it with their disc. Narrow infills go
// over wide ones.
static inline bool layer_has_infill(int layer)
{
    return layer <= -5 && layer % 2 != 0;
}

// An infill is made from this layer, which is clear of any share of the same thing, up to that one.
static inline int infill_start(int layer)
{
    return layer + 3;
}

static inline int infill_end(int layer)
{
    return -layer - 1;
}

static inline Layers layers_from(int first)
{
    return -layer_bit(first);
}

static inline Layers infill_owners(int layer)
{
    return ~layers_from(layer + 2);
}

// A layer, or the infill that it makes.
typedef struct {
    int layer;
    bool is_infill;
} Slice;

enum { MAX_SLICES = 3 * LAST_LAYER };

typedef enum { NARROW_LAYERS, WIDE_LAYERS } LayerGroup;

// Those that the present layers call for, in the order of their stacking.
int list_slices(Layers present, LayerGroup group, Slice slices[MAX_SLICES]);
