#include "render/film.h"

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

// Adds to the tile at `left` these rows of the buffer, from its column `x`.
static void add_pixels(Film *film, int left, const Buffer *buffer, int x, Rows rows)
{
    const LinearTables *tables = linear_tables();
    size_t tile = tile_at(film, left, rows.top);
    Light *sums = film->sums.items + tile * TILE_PIXELS;
    if (!film->tiles.items[tile].has_sums)
        memset(sums, 0, TILE_PIXELS * sizeof *sums);
    film->tiles.items[tile].has_sums = true;

    int width = MIN(buffer->width - x, TILE_SIDE);
    Pixel last = 0;
    Light light = { 0 };
    for (int y = rows.top; y < rows.bottom; y++, sums += TILE_SIDE) {
        const Pixel *pixels = buffer_at(buffer, x, y);
        for (int i = 0; i < width; i++) {
            if (pixels[i] != last)
                light = measure(film, tables, last = pixels[i]);
            sums[i] += light;
        }
    }
}

void film_add_tile(Film *film, int left, const Buffer *tile)
{
    add_pixels(film, left, tile, 0, tile->rows);
}

void film_add_plain(Film *film, int left, int top, G_GNUC_UNUSED PixelFormat format,
                    const void *pixel)
{
    film->tiles.items[tile_at(film, left, top)].plain +=
        measure(film, linear_tables(), *(const Pixel *)pixel);
}

void film_add(Film *film, const Buffer *buffer, Rows rows)
{
    for (int top = rows.top; top < rows.bottom; top += TILE_SIDE) {
        for (int left = 0; left < buffer->width; left += TILE_SIDE)
            add_pixels(film, left, buffer, left, (Rows){ top, MIN(top + TILE_SIDE, rows.bottom) });
    }
}

static void develop_tile(const Film *film, int rounds, const Buffer *result, int left, Rows rows)
{
    const LinearTables *tables = linear_tables();
    size_t tile = tile_at(film, left, rows.top);
    const FilmTile *state = &film->tiles.items[tile];
    const Light *sums = film->sums.items + tile * TILE_PIXELS;
    Pixel plain = pixel_of(film, tables, state->plain / (float)rounds);
    int width = MIN(result->width - left, TILE_SIDE);
    for (int y = rows.top; y < rows.bottom; y++, sums += TILE_SIDE) {
        Pixel *pixels = buffer_at(result, left, y);
        if (!state->has_sums)
            pixels_fill(pixels, (size_t)width, plain);
        for (int x = 0; state->has_sums && x < width; x++)
            pixels[x] = pixel_of(film, tables, (sums[x] + state->plain) / (float)rounds);
    }
}

void film_develop(const Film *film, int rounds, const Buffer *result, Rows rows)
{
    for (int top = rows.top; top < rows.bottom; top += TILE_SIDE) {
        for (int left = 0; left < result->width; left += TILE_SIDE)
            develop_tile(film, rounds, result, left,
                         (Rows){ top, MIN(top + TILE_SIDE, rows.bottom) });
    }
}
