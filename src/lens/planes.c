#include "lens/planes.h"

#include <math.h>
#include <stdint.h>

void planes_resize(Planes *planes, Size inner, int margin)
{
    planes->size = (Size){ inner.width + 2 * margin, inner.height + 2 * margin };
    planes->margin = margin;
    planes->stride = padded((size_t)inner.width + 2 * (size_t)MAX(margin, KERNEL_MAX_HALF + 1));
    planes->plane_size =
        planes->stride * (size_t)planes->size.height + 3 * LANES; // loops overrun a little
    size_t wanted = PLANE_COUNT * planes->plane_size + LANES;
    if (wanted > planes->capacity) { // fresh zeros take no memory until they are used
        g_free(planes->memory);
        planes->memory = g_new0(float, planes->capacity = wanted);
    }
    float *memory = planes->memory;
    planes->first = memory + (-(uintptr_t)memory / sizeof(float)) % LANES;
}

void planes_clear(const Planes *planes, bool has_alpha)
{
    memset(planes->first, 0, (size_t)plane_count(has_alpha) * planes->plane_size * sizeof(float));
}

void planes_add(const Planes *part, bool has_alpha, const Planes *whole, int x, int y)
{
    for (int plane = 0; plane < plane_count(has_alpha); plane++) {
        for (int row = MAX(-y, 0); row < MIN(part->size.height, whole->size.height - y); row++) {
            const float *from = planes_row(part, plane, row);
            float *to = planes_row(whole, plane, y + row) + x;
            for (int i = 0; i < part->size.width; i++)
                to[i] += from[i];
        }
    }
}

VECTORIZED static void halve(const Planes *large, bool has_alpha, const Planes *small)
{
    size_t count = padded((size_t)small->size.width);
    for (int plane = 0; plane < plane_count(has_alpha); plane++) {
        for (int y = 0; y < small->size.height; y++) {
            const float *upper = planes_row(large, plane, 2 * y), *lower = upper + large->stride;
            float *out = planes_row(small, plane, y);
            INDEPENDENT
            for (size_t x = 0; x < count; x++)
                out[x] = (upper[2 * x] + lower[2 * x]) + (upper[2 * x + 1] + lower[2 * x + 1]);
        }
    }
}

void planes_halve(const Planes *large, bool has_alpha, const Planes *small)
{
    halve(large, has_alpha, small);
}

// Returns the variance.
static double fill_disc(Kernel *kernel, double radius)
{
    enum { FINE = 8 };
    int side = kernel->half + 1;
    double total = 0, variance = 0;
    for (int i = 0; i < side * side; i++) {
        int x = i % side, y = i / side, copies = (x ? 2 : 1) * (y ? 2 : 1);
        double covered = 0;
        for (int sample = 0; sample < FINE * FINE; sample++) {
            int across = sample % FINE, down = sample / FINE;
            double dx = x + (across + 0.5) / FINE - 0.5, dy = y + (down + 0.5) / FINE - 0.5;
            covered += CLAMP((radius - sqrt(dx * dx + dy * dy)) * FINE + 0.5, 0, 1);
        }
        kernel->weight[y][x] = (float)covered;
        total += covered * copies;
        variance += covered * copies * x * x;
    }
    for (int i = 0; i < side * side; i++)
        kernel->weight[i / side][i % side] /= (float)total;
    return variance / total;
}

Kernel kernel_disc(int half, double variance)
{
    Kernel kernel = { .half = half };
    double low = 0.25, high = half + 1;
    for (int step = 0; step < 12; step++) {
        double radius = (low + high) / 2;
        *(fill_disc(&kernel, radius) < variance ? &low : &high) = radius;
    }
    return kernel;
}

// The kernel's symmetry lets each column be weighed once, however many outputs it goes into.
INLINE void blur_stretch(const Kernel *kernel, size_t half, const float *top, size_t stride,
                         size_t count, float *restrict out)
{
    enum { STRETCH = 512 };
    const Kernel disc = *kernel;
    for (size_t start = 0; start < count; start += STRETCH, top += STRETCH, out += STRETCH) {
        alignas(64) float columns[KERNEL_MAX_HALF + 1][STRETCH + LANES];
        size_t length = MIN(count - start, STRETCH) / LANES * LANES;
        for (size_t x = 0; x < length + LANES; x++) {
            float pairs[KERNEL_MAX_HALF + 1] = { top[half * stride + x] };
            for (size_t dy = 1; dy <= half; dy++)
                pairs[dy] = top[(half - dy) * stride + x] + top[(half + dy) * stride + x];
            for (size_t dx = 0; dx <= half; dx++) {
                float sum = pairs[0] * disc.weight[0][dx];
                for (size_t dy = 1; dy <= half; dy++)
                    sum += pairs[dy] * disc.weight[dy][dx];
                columns[dx][x] = sum;
            }
        }
        for (size_t x = 0; x < length; x++) {
            // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): set above, past `length`
            float sum = columns[0][x + half];
            for (size_t dx = 1; dx <= half; dx++)
                sum += columns[dx][x + half - dx] + columns[dx][x + half + dx];
            out[x] = sum;
        }
    }
}

VECTORIZED static void blur_plane(const Kernel *kernel, const float *sharp, size_t stride,
                                  size_t count, float *blurred)
{
    if (kernel->half == 1)
        blur_stretch(kernel, 1, sharp, stride, count, blurred);
    else if (kernel->half == 2)
        blur_stretch(kernel, 2, sharp, stride, count, blurred);
    else
        blur_stretch(kernel, KERNEL_MAX_HALF, sharp, stride, count, blurred);
}

void planes_blur(const Planes *sharp, bool has_alpha, const Kernel *kernel, const Planes *blurred)
{
    for (int plane = 0; plane < plane_count(has_alpha); plane++)
        blur_plane(kernel, planes_row(sharp, plane, 0), sharp->stride,
                   blurred->stride * (size_t)blurred->size.height, planes_row(blurred, plane, 0));
}

INLINE void stack_texels(const Planes *layer, bool has_alpha, bool goes_over, const Planes *stack)
{
    const float *from = layer->first;
    float *to = stack->first;
    size_t from_step = layer->plane_size, to_step = stack->plane_size,
           count = stack->stride * (size_t)stack->size.height;
    INDEPENDENT
    for (size_t i = 0; i < count; i++) {
        float behind = from[BEHIND * from_step + i],
              inverse = 1 / (behind > 1e-12f ? behind : 1e-12f);
        float of_layer = goes_over ? inverse : inverse * (1 - to[COVERAGE * to_step + i]);
        float of_stack = goes_over ? 1 - from[COVERAGE * from_step + i] * inverse : 1;
#pragma GCC unroll 6
        for (size_t plane = 0; plane < PLANE_COUNT; plane++) {
            if (plane < BEHIND || (plane == ALPHA && has_alpha))
                to[plane * to_step + i] =
                    from[plane * from_step + i] * of_layer + to[plane * to_step + i] * of_stack;
        }
    }
}

VECTORIZED static void stack_planes(const Planes *layer, bool has_alpha, bool goes_over,
                                    const Planes *stack)
{
    if (has_alpha)
        stack_texels(layer, true, goes_over, stack);
    else if (goes_over)
        stack_texels(layer, false, true, stack);
    else
        stack_texels(layer, false, false, stack);
}

void planes_stack(const Planes *layer, bool has_alpha, bool goes_over, const Planes *stack)
{
    stack_planes(layer, has_alpha, goes_over, stack);
}

void planes_confine(const Planes *infill, float texel_area)
{
    const float solid = 0.4f * texel_area, near_enough = 0.05f * texel_area;
    const float *coverage = planes_row(infill, COVERAGE, 0);
    float *restrict behind = planes_row(infill, BEHIND, 0);
    for (size_t i = 0, count = infill->stride * (size_t)infill->size.height; i < count; i++) {
        float nearness = behind[i] / near_enough;
        behind[i] = (coverage[i] > solid ? coverage[i] : solid) /
                    (nearness < 1 ? nearness : 1); // may be infinite
    }
}

VECTORIZED static void double_planes(const Planes *small, bool has_alpha, int skip,
                                     const Planes *large)
{
    size_t count =
        padded((size_t)small->size.width - 1); // runs on into the next row, which comes later
    for_each_stacked_plane (plane, has_alpha) {
        for (int y = skip; y < large->size.height + skip; y++) {
            const float *nearer = planes_row(small, plane, (y + 1) / 2);
            const float *farther = planes_row(small, plane, y / 2 + 1 - y % 2);
            float *out = planes_row(large, plane, y - skip);
            // If the sums went straight to their places, GCC would shuffle all that it reads.
            for (size_t start = 0; start < count; start += LANES, out += 2 * LANES) {
                float firsts[LANES], seconds[LANES];
                for (size_t i = 0, x = start; i < LANES; i++, x++) {
                    float left = 0.75f * nearer[x] + 0.25f * farther[x];
                    float right = 0.75f * nearer[x + 1] + 0.25f * farther[x + 1];
                    firsts[i] = 0.75f * left + 0.25f * right;
                    seconds[i] = 0.25f * left + 0.75f * right;
                }
                for (size_t i = 0; i < LANES; i++)
                    out[2 * i] = firsts[i], out[2 * i + 1] = seconds[i];
            }
        }
    }
}

void planes_double(const Planes *small, bool has_alpha, int skip, const Planes *large)
{
    double_planes(small, has_alpha, skip, large);
}

VECTORIZED static void lay_over(const Planes *front, bool has_alpha, const Planes *back)
{
    const float *coverage = planes_row(front, COVERAGE, 0);
    size_t count = back->stride * (size_t)back->size.height;
    for_each_stacked_plane (plane, has_alpha) {
        const float *from = planes_row(front, plane, 0);
        float *restrict to = planes_row(back, plane, 0);
        for (size_t i = 0; i < count; i++)
            to[i] = from[i] + (1 - coverage[i]) * to[i];
    }
}

void planes_lay_over(const Planes *front, bool has_alpha, const Planes *back)
{
    lay_over(front, has_alpha, back);
}

VECTORIZED static void patch(const Planes *infill, bool has_alpha, const float *seen,
                             const Planes *stack)
{
    const float least = 0.01f;
    const float *filled = planes_row(infill, COVERAGE, 0),
                *covered = planes_row(stack, COVERAGE, 0);
    float *restrict of_infill = planes_row(infill, BEHIND, 0); // these two planes are spare
    float *restrict of_stack = planes_row(stack, BEHIND, 0);
    size_t count = stack->stride * (size_t)stack->size.height;
    for (size_t i = 0; i < count; i++) {
        of_stack[i] = 1 - (1 - seen[i]) * filled[i];
        of_infill[i] =
            1 - seen[i] + of_stack[i] * (1 - covered[i]) / (filled[i] > least ? filled[i] : least);
    }
    for_each_stacked_plane (plane, has_alpha) {
        const float *from = planes_row(infill, plane, 0);
        float *to = planes_row(stack, plane, 0);
        INDEPENDENT
        for (size_t i = 0; i < count; i++)
            to[i] = from[i] * of_infill[i] + to[i] * of_stack[i];
    }
}

void planes_patch(const Planes *infill, bool has_alpha, const float *seen, const Planes *stack)
{
    patch(infill, has_alpha, seen, stack);
}
