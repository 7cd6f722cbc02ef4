#include "render/resolve.h"

#include "base/simd.h"
#include "image/linear.h"

enum { WIDE = 2 * TILE_SIDE };

// Two channels at a time, in the halves of a word.
INLINE Pixel mean_of(Pixel a, Pixel b, Pixel c, Pixel d)
{
    const Pixel mask = 0x00ff00ff, half = 0x00020002;
    Pixel even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
    Pixel odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + half;
    return (even >> 2 & mask) | (odd << 6 & ~mask);
}

// Samples this close average to the same either way.
INLINE Pixel contrast_of(Pixel a, Pixel b, Pixel c, Pixel d)
{
    return ((a ^ b) | (a ^ c) | (a ^ d)) & 0xf0f0f0f0;
}

// Returns whether any pixel of the row holds an edge.
VECTORIZED static bool average_row(const Pixel *upper, size_t width, Pixel *restrict pixels)
{
    const Pixel *lower = upper + WIDE;
    Pixel contrast = 0;
    for (size_t x = 0; x < width; x++) {
        pixels[x] = mean_of(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
        contrast |= contrast_of(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    }
    return contrast != 0;
}

static void average_edges_as_light(const Pixel *upper, size_t width, Pixel *pixels)
{
    const LinearTables *tables = linear_tables();
    for (size_t x = 0; x < width; x++, upper += 2) {
        if (!contrast_of(upper[0], upper[1], upper[WIDE], upper[WIDE + 1]))
            continue;
        Light sum = light_from_pixel(tables, upper[0]) + light_from_pixel(tables, upper[1]) +
                    light_from_pixel(tables, upper[WIDE]) +
                    light_from_pixel(tables, upper[WIDE + 1]);
        pixels[x] = pixel_from_light(tables, sum / 4);
    }
}

void resolve_colors(const TileSamples *samples, bool as_light, Window window, Pixel *pixels)
{
    size_t width = (size_t)window.width;
    for (size_t y = 0; y < (size_t)window.height; y++, pixels += window.stride) {
        const Pixel *row = samples->color + y * TILE_SIDE * (size_t)(samples->grid * samples->grid);
        if (samples->grid == 1)
            memcpy(pixels, row, width * sizeof(Pixel));
        else if (average_row(row, width, pixels) && as_light)
            average_edges_as_light(row, width, pixels);
    }
}

VECTORIZED static void keep_nearest(const TileSamples *samples, bool keep_nearer, Window window,
                                    float *restrict depths)
{
    size_t width = (size_t)window.width;
    for (size_t y = 0; y < (size_t)window.height; y++, depths += window.stride) {
        if (!keep_nearer)
            memset(depths, 0, width * sizeof *depths);
        const float *row = samples->depth + y * TILE_SIDE * (size_t)(samples->grid * samples->grid);
        for (size_t x = 0; samples->grid == 1 && x < width; x++)
            depths[x] = MAX(depths[x], row[x]);
        for (size_t x = 0; samples->grid == 2 && x < width; x++) {
            float upper = MAX(row[2 * x], row[2 * x + 1]);
            float lower = MAX(row[WIDE + 2 * x], row[WIDE + 2 * x + 1]);
            float nearest = MAX(upper, lower);
            depths[x] = MAX(depths[x], nearest);
        }
    }
}

void resolve_depths(const TileSamples *samples, bool keep_nearer, Window window, float *depths)
{
    keep_nearest(samples, keep_nearer, window, depths);
}
