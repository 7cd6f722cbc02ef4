// A picture as planes of floats. Rows are padded to whole vectors, and loops
// run over the padding too, often across a whole plane at once: what the padding holds is never
// used.
#pragma once

#include "base/simd.h"
#include "image/image.h"

// COVERAGE is a layer's share of each texel, and BEHIND the share at or behind it. The colours and
// ALPHA are premultiplied by COVERAGE. An opaque picture leaves ALPHA out.
enum { RED, GREEN, BLUE, COVERAGE, BEHIND, ALPHA, PLANE_COUNT };

enum { LANES = 16, KERNEL_MAX_HALF = 3 };

typedef struct {
    float *memory;
    size_t capacity;
    float *first; // on a cache line
    size_t stride, plane_size;
    Size size; // with the margin
    int margin;
} Planes;

INLINE size_t padded(size_t count)
{
    return (count + LANES - 1) / LANES * LANES;
}

INLINE float *planes_row(const Planes *planes, int plane, int y)
{
    return planes->first + (size_t)plane * planes->plane_size + (size_t)y * planes->stride;
}

INLINE int plane_count(bool has_alpha)
{
    return has_alpha ? PLANE_COUNT : ALPHA;
}

// For the planes that a stack has: all but BEHIND.
#define for_each_stacked_plane(plane, has_alpha)                                                   \
    for (int plane = 0; (plane) < ((has_alpha) ? PLANE_COUNT : BEHIND);                            \
         (plane) += 1 + ((plane) == COVERAGE))

INLINE int plane_of_channel(int channel)
{
    return channel < 3 ? channel : ALPHA;
}

// Planes of one inner size have one stride, for any margin that a kernel needs. They start as all
// zeros; after this their content is stale.
void planes_resize(Planes *planes, Size inner, int margin);
void planes_clear(const Planes *planes, bool has_alpha);
// Adds `part` to `whole`, with its first texel at (x, y). Rows may fall outside.
void planes_add(const Planes *part, bool has_alpha, const Planes *whole, int x, int y);
// Sums each 2x2 texels.
void planes_halve(const Planes *large, bool has_alpha, const Planes *small);

// One quadrant of a symmetric kernel, by rows and columns from its centre.
typedef struct {
    int half; // it reaches this many texels each way
    float weight[KERNEL_MAX_HALF + 1][KERNEL_MAX_HALF + 1];
} Kernel;

// The disc that has this variance along an axis, in texels squared.
Kernel kernel_disc(int half, double variance);

// `blurred` is smaller by the kernel's reach on each side, and has the same stride.
void planes_blur(const Planes *sharp, bool has_alpha, const Kernel *kernel, const Planes *blurred);
// Divides a layer by what is at or behind it, and lays it over the stack or slides it under.
void planes_stack(const Planes *layer, bool has_alpha, bool goes_over, const Planes *stack);
// Turns an infill's BEHIND into a divisor that makes the infill solid up to the edge of what was
// seen, and fades it out away from the layers that it is for.
void planes_confine(const Planes *infill, float texel_area);
// Doubles the resolution, leaving out the first `skip` rows. Both have a margin of one texel.
void planes_double(const Planes *small, bool has_alpha, int skip, const Planes *large);
void planes_lay_over(const Planes *front, bool has_alpha, const Planes *back);
// Lays the infill over the stack where `seen` is 0, and under it, made solid, everywhere.
void planes_patch(const Planes *infill, bool has_alpha, const float *seen, const Planes *stack);
