#include "render/film.h"

#include "image/transfer.h"
#include "raster/pass.h"

enum { TILE_PIXELS = TILE_SIDE * TILE_SIDE };

void film_begin(Film *film, int width, Rows rows, bool is_linear)
{
    film->is_linear = is_linear;
    film->top = rows.top;
    film->columns = (width + TILE_SIDE - 1) / TILE_SIDE;
    int count = film->columns * ((rows_count(rows) + TILE_SIDE - 1) / TILE_SIDE);
    array_resize(&film->tiles, (size_t)count);
    memset(film->tiles.items, 0, array_bytes(&film->tiles));
    array_resize(&film->sums, (size_t)count * TILE_PIXELS);
}

static size_t tile_at(const Film *film, int left, int top)
{
    return (size_t)((top - film->top) / TILE_SIDE) * (size_t)film->columns +
           (size_t)(left / TILE_SIDE);
}

static inline Light measure(const Film *film, const LinearTables *tables, Pixel pixel)
{
    if (film->is_linear)
        return light_from_pixel(tables, pixel);
    return (Light){ (float)pixel_channel(pixel, 0), (float)pixel_channel(pixel, 1),
                    (float)pixel_channel(pixel, 2), (float)pixel_alpha(pixel) };
}

static inline Pixel pixel_of(const Film *film, const LinearTables *tables, Light mean)
{
    if (film->is_linear)
        return pixel_from_light(tables, mean);
    mean += 0.5f;
    return pixel_make((unsigned)mean[0], (unsigned)mean[1], (unsigned)mean[2], (unsigned)mean[3]);
}

// Adds only how each pixel differs from `base`, which much of a tile usually equals.
static void add_differences(const Film *film, const Pixel *pixels, size_t count, Pixel base,
                            Light *restrict sums)
{
    enum { SPAN = 16 };
    const LinearTables *tables = linear_tables();
    const Light base_light = measure(film, tables, base);
    for (size_t start = 0; start < count; start += SPAN) {
        size_t end = MIN(start + SPAN, count);
        Pixel differs = 0, common = PIXEL_OPAQUE;
        for (size_t i = start; i < end; i++) {
            differs |= pixels[i] ^ base;
            common &= pixels[i];
        }
        if (differs && film->is_linear && common == PIXEL_OPAQUE) { // a loop with no branches
            for (size_t i = start; i < end; i++)
                sums[i] += light_from_pixel(tables, pixels[i] | PIXEL_OPAQUE) - base_light;
        } else if (differs) {
            for (size_t i = start; i < end; i++)
                sums[i] += measure(film, tables, pixels[i]) - base_light;
        }
    }
}

// No more pixels than a tile is wide.
static void add_row(const Film *film, PixelFormat format, const void *pixels, size_t count,
                    Light *sums)
{
    if (format == FORMAT_RGBA8) {
        add_differences(film, pixels, count, 0, sums);
        return;
    }
    if (pixels_are_clear(format, pixels, count))
        return;
    Light values[TILE_SIDE];
    pixels_convert(format, pixels, count, FORMAT_RGBA32F, values);
    if (film->is_linear)
        pixels_decode(values, count);
    for (size_t i = 0; i < count; i++)
        sums[i] += values[i];
}

// The means are spent.
static void store_row(const Film *film, Light *means, size_t count, PixelFormat format,
                      void *pixels)
{
    if (format == FORMAT_RGBA8) {
        const LinearTables *tables = linear_tables();
        for (size_t i = 0; i < count; i++)
            ((Pixel *)pixels)[i] = pixel_of(film, tables, means[i]);
        return;
    }
    if (film->is_linear)
        pixels_encode(means, count);
    pixels_convert(FORMAT_RGBA32F, means, count, format, pixels);
}

// Adds to the tile at `left` these rows of the buffer, from its column `x`.
static void add_pixels(Film *film, int left, const Buffer *buffer, int x, Rows rows)
{
    size_t tile = tile_at(film, left, rows.top);
    Light *sums = film->sums.items + tile * TILE_PIXELS;
    if (!film->tiles.items[tile].has_sums)
        memset(sums, 0, TILE_PIXELS * sizeof *sums);
    film->tiles.items[tile].has_sums = true;
    size_t width = (size_t)MIN(buffer->width - x, TILE_SIDE);
    bool has_bytes = buffer->format == FORMAT_RGBA8;
    Pixel base = has_bytes ? *(const Pixel *)buffer_at(buffer, x, rows.top) : 0;
    film_add_plain(film, left, rows.top, FORMAT_RGBA8, &base);
    for (int y = rows.top; y < rows.bottom; y++, sums += TILE_SIDE) {
        if (has_bytes)
            add_differences(film, buffer_at(buffer, x, y), width, base, sums);
        else
            add_row(film, buffer->format, buffer_at(buffer, x, y), width, sums);
    }
}

void film_add_tile(Film *film, int left, const Buffer *tile)
{
    add_pixels(film, left, tile, 0, tile->rows);
}

void film_add_plain(Film *film, int left, int top, PixelFormat format, const void *pixel)
{
    FilmTile *tile = &film->tiles.items[tile_at(film, left, top)];
    add_row(film, format, pixel, 1, &tile->plain);
    tile->rounds++;
}

void film_add(Film *film, const Buffer *buffer, Rows rows)
{
    for (int top = rows.top; top < rows.bottom; top += TILE_SIDE) {
        for (int left = 0; left < buffer->width; left += TILE_SIDE)
            add_pixels(film, left, buffer, left, (Rows){ top, MIN(top + TILE_SIDE, rows.bottom) });
    }
}

static void develop_tile(const Film *film, const Buffer *result, int left, Rows rows)
{
    size_t tile = tile_at(film, left, rows.top),
           width = (size_t)MIN(result->width - left, TILE_SIDE);
    const FilmTile *state = &film->tiles.items[tile];
    const Light *sums = film->sums.items + tile * TILE_PIXELS;
    Light means[TILE_SIDE] = { state->plain / (float)state->rounds }, plain = {};
    store_row(film, means, 1, result->format, &plain);
    for (int y = rows.top; y < rows.bottom; y++, sums += TILE_SIDE) {
        if (!state->has_sums) {
            pixels_repeat(result->format, &plain, width, buffer_at(result, left, y));
            continue;
        }
        for (size_t x = 0; x < width; x++)
            means[x] = (sums[x] + state->plain) / (float)state->rounds;
        store_row(film, means, width, result->format, buffer_at(result, left, y));
    }
}

void film_develop(const Film *film, const Buffer *result, Rows rows)
{
    for (int top = rows.top; top < rows.bottom; top += TILE_SIDE) {
        for (int left = 0; left < result->width; left += TILE_SIDE)
            develop_tile(film, result, left, (Rows){ top, MIN(top + TILE_SIDE, rows.bottom) });
    }
}
