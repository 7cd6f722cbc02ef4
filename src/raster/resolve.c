#include "raster/resolve.h"

#include "base/simd.h"
#include "image/buffer.h"
#include "image/linear.h"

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

VECTORIZED static void average(const Pixel *samples, const SampleLayout *layout, bool as_light,
                               Window window, Pixel *pixels)
{
    size_t width = (size_t)window.width;
    for (size_t y = 0; y < (size_t)window.height; y++, pixels += window.stride) {
        const Pixel *row = samples + y * layout->row_step;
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

INLINE uint64_t deep_mean_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    const uint64_t mask = 0x0000ffff0000ffff, half = 0x0000000200000002;
    uint64_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + half;
    uint64_t odd = (a >> 16 & mask) + (b >> 16 & mask) + (c >> 16 & mask) + (d >> 16 & mask) + half;
    return (even >> 2 & mask) | (odd << 14 & ~mask);
}

INLINE void average_deep_row(const uint64_t *a, size_t step, const size_t others[3], size_t width,
                             uint64_t *restrict pixels)
{
    const uint64_t *b = a + (step == 2 ? 1 : others[0]), *c = a + others[1],
                   *d = step == 2 ? c + 1 : a + others[2];
    for (size_t x = 0; x < width; x++)
        pixels[x] = deep_mean_of(a[step * x], b[step * x], c[step * x], d[step * x]);
}

INLINE void average_float_row(const float *a, const SampleLayout *layout, size_t width,
                              float *restrict pixels)
{
    const float *b = a + 4 * layout->others[0], *c = a + 4 * layout->others[1],
                *d = a + 4 * layout->others[2];
    for (size_t x = 0, at = 0; x < width; x++, at += 4 * (size_t)layout->column_step) {
        for (size_t i = 0; i < 4; i++)
            pixels[4 * x + i] = ((a[at + i] + b[at + i]) + (c[at + i] + d[at + i])) / 4;
    }
}

VECTORIZED static void average_deep(const TileSamples *samples, Window window, char *pixels)
{
    const SampleLayout *layout = &samples->layout;
    PixelFormat format = samples->pass->format;
    size_t width = (size_t)window.width;
    for (size_t y = 0; y < (size_t)window.height;
         y++, pixels += window.stride * format_bytes(format)) {
        union {
            uint64_t words[TILE_SIDE];
            float floats[4 * TILE_SIDE];
        } means;
        size_t first = y * layout->row_step;
        const void *row = &means;
        if (!layout->has_four)
            row = (const char *)samples->floats + first * format_bytes(samples->format);
        else if (samples->format == FORMAT_RGBA32F)
            average_float_row(samples->floats + 4 * first, layout, width, means.floats);
        else if (layout->column_step == 2)
            average_deep_row(samples->words + first, 2, layout->others, width, means.words);
        else
            average_deep_row(samples->words + first, 1, layout->others, width, means.words);
        pixels_convert(samples->format, row, width, format, pixels);
    }
}

// An edge's steps are far coarser than 8 bits, so that many will do for it.
static void average_deep_as_light(const TileSamples *samples, Window window, char *pixels)
{
    const SampleLayout *layout = &samples->layout;
    PixelFormat format = samples->pass->format;
    Pixel bytes[TILE_SAMPLES], means[TILE_SIDE];
    pixels_convert(samples->format, samples->floats, TILE_SAMPLES, FORMAT_RGBA8, bytes);
    if (format == FORMAT_RGBA8) {
        average(bytes, layout, true, window, (Pixel *)pixels);
        return;
    }
    average_deep(samples, window, pixels);
    for (size_t y = 0; y < (size_t)window.height; y++) {
        const Pixel *at = bytes + y * layout->row_step;
        average_edges_as_light(at, layout, (size_t)window.width, means);
        for (size_t x = 0; x < (size_t)window.width; x++, at += layout->column_step) {
            if (contrast_of(*at, at[layout->others[0]], at[layout->others[1]],
                            at[layout->others[2]]))
                pixels_convert(FORMAT_RGBA8, &means[x], 1, format,
                               pixels + (y * window.stride + x) * format_bytes(format));
        }
    }
}

void raster_resolve_colors(const RasterTile *tile, void *pixels, size_t stride)
{
    const TileSamples *samples = tile->samples;
    Window window = { tile->width, tile->height, stride };
    bool as_light = samples->pass->resolves_as_light && samples->layout.has_four;
    if (samples->format == FORMAT_RGBA8)
        average(samples->bytes, &samples->layout, as_light, window, pixels);
    else
        (as_light ? average_deep_as_light : average_deep)(samples, window, pixels);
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
