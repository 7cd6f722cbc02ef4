// From a tile's samples to its pixels.
#include "base/simd.h"
#include "image/linear.h"
#include "raster/tiles.h"

// The part of a tile that lies within the frame, and the distance between rows where it is put.
typedef struct {
    int width, height;
    size_t stride;
} Window;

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

// Returns whether any pixel of the row holds an edge. With `step` a constant, neighbours load
// together.
INLINE bool average_row(const Pixel *a, size_t step, const size_t others[3], size_t width,
                        Pixel *restrict pixels)
{
    const Pixel *b = a + (step == 2 ? 1 : others[0]), *c = a + others[1],
                *d = step == 2 ? c + 1 : a + others[2];
    Pixel contrast = 0;
    for (size_t x = 0; x < width; x++) {
        pixels[x] = mean_of(a[step * x], b[step * x], c[step * x], d[step * x]);
        contrast |= contrast_of(a[step * x], b[step * x], c[step * x], d[step * x]);
    }
    return contrast != 0;
}

static void average_edges_as_light(const Pixel *at, const SampleLayout *layout, size_t width,
                                   Pixel *pixels)
{
    const LinearTables *tables = linear_tables();
    for (size_t x = 0; x < width; x++, at += layout->column_step) {
        Pixel a = *at, b = at[layout->others[0]], c = at[layout->others[1]],
              d = at[layout->others[2]];
        if (!contrast_of(a, b, c, d))
            continue;
        Light sum = light_from_pixel(tables, a) + light_from_pixel(tables, b) +
                    light_from_pixel(tables, c) + light_from_pixel(tables, d);
        pixels[x] = pixel_from_light(tables, sum / 4);
    }
}

VECTORIZED static void average(const TileSamples *samples, bool as_light, Window window,
                               Pixel *pixels)
{
    const SampleLayout *layout = &samples->layout;
    size_t width = (size_t)window.width;
    for (size_t y = 0; y < (size_t)window.height; y++, pixels += window.stride) {
        const Pixel *row = samples->color + y * layout->row_step;
        if (!layout->has_four) {
            memcpy(pixels, row, width * sizeof(Pixel));
            continue;
        }
        bool has_edge = layout->column_step == 2
                            ? average_row(row, 2, layout->others, width, pixels)
                            : average_row(row, 1, layout->others, width, pixels);
        if (has_edge && as_light)
            average_edges_as_light(row, layout, width, pixels);
    }
}

void raster_resolve_colors(const RasterTile *tile, void *pixels, size_t stride)
{
    const TileSamples *samples = tile->samples;
    Pixel bytes[TILE_SIDE * TILE_SIDE];
    bool direct = samples->target_format == FORMAT_RGBA8;
    average(samples, samples->resolves_as_light,
            (Window){ tile->width, tile->height, direct ? stride : TILE_SIDE },
            direct ? pixels : bytes);
    for (size_t y = 0; !direct && y < (size_t)tile->height; y++) {
        for (size_t i = 0; i < 4 * (size_t)tile->width; i++) {
            unsigned level = pixel_channel(bytes[y * TILE_SIDE + i / 4], i % 4);
            if (samples->target_format == FORMAT_RGBA16)
                ((uint16_t *)pixels)[4 * y * stride + i] = (uint16_t)(257 * level);
            else
                ((float *)pixels)[4 * y * stride + i] = (float)level / 255;
        }
    }
}

INLINE void keep_nearest_in_row(const float *a, size_t step, const size_t others[3], size_t width,
                                float *restrict depths)
{
    const float *b = a + (step == 2 ? 1 : others[0]), *c = a + others[1],
                *d = step == 2 ? c + 1 : a + others[2];
    for (size_t x = 0; x < width; x++) {
        float first = MAX(a[step * x], b[step * x]), second = MAX(c[step * x], d[step * x]);
        float nearest = MAX(first, second);
        depths[x] = MAX(depths[x], nearest);
    }
}

VECTORIZED static void keep_nearest(const TileSamples *samples, bool keep_nearer, Window window,
                                    float *depths)
{
    static const size_t NO_OTHERS[3];
    const SampleLayout *layout = &samples->layout;
    size_t width = (size_t)window.width;
    for (size_t y = 0; y < (size_t)window.height; y++, depths += window.stride) {
        const float *row = samples->depth + y * layout->row_step;
        if (!keep_nearer)
            memset(depths, 0, width * sizeof *depths);
        if (layout->column_step == 2)
            keep_nearest_in_row(row, 2, layout->others, width, depths);
        else
            keep_nearest_in_row(row, 1, layout->has_four ? layout->others : NO_OTHERS, width,
                                depths);
    }
}

void raster_resolve_depths(const RasterTile *tile, bool keep_nearer, float *depths, size_t stride)
{
    keep_nearest(tile->samples, keep_nearer, (Window){ tile->width, tile->height, stride }, depths);
}
