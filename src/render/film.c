#include "render/film.h"

enum { TILE_PIXELS = TILE_SIDE * TILE_SIDE };

void film_load(Film *film, int tile_count, bool is_linear)
{
    film->is_linear = is_linear;
    array_resize(&film->tiles, (size_t)tile_count);
    memset(film->tiles.items, 0, array_bytes(&film->tiles));
    array_resize(&film->sums, (size_t)tile_count * TILE_PIXELS);
}

static inline Light measure(const Film *film, const LinearTables *tables, Pixel pixel)
{
    if (film->is_linear)
        return light_from_pixel(tables, pixel);
    return (Light){ (float)pixel_channel(pixel, 0), (float)pixel_channel(pixel, 1),
                    (float)pixel_channel(pixel, 2), (float)pixel_alpha(pixel) };
}

static inline Pixel print(const Film *film, const LinearTables *tables, Light mean)
{
    if (film->is_linear)
        return pixel_from_light(tables, mean);
    mean += 0.5f;
    return pixel_make((unsigned)mean[0], (unsigned)mean[1], (unsigned)mean[2], (unsigned)mean[3]);
}

void film_add(Film *film, int tile, const Pixel *pixels, Window window)
{
    const LinearTables *tables = linear_tables();
    Light *sums = film->sums.items + (size_t)tile * TILE_PIXELS;
    if (!film->tiles.items[tile].is_exposed)
        memset(sums, 0, TILE_PIXELS * sizeof *sums);
    film->tiles.items[tile].is_exposed = true;

    Pixel last = pixels[0];
    Light light = measure(film, tables, last);
    for (int y = 0; y < window.height; y++, pixels += window.stride, sums += TILE_SIDE) {
        for (int x = 0; x < window.width; x++) {
            if (pixels[x] != last)
                light = measure(film, tables, last = pixels[x]);
            sums[x] += light;
        }
    }
}

void film_add_plain(Film *film, int tile, Pixel color)
{
    film->tiles.items[tile].plain += measure(film, linear_tables(), color);
}

static void develop_tile(const Film *film, int tile, int passes, Window window, Pixel *pixels)
{
    const LinearTables *tables = linear_tables();
    const FilmTile *state = &film->tiles.items[tile];
    const Light *sums = film->sums.items + (size_t)tile * TILE_PIXELS;
    Pixel plain = print(film, tables, state->plain / (float)passes);
    for (int y = 0; y < window.height; y++, pixels += window.stride, sums += TILE_SIDE) {
        if (!state->is_exposed)
            pixels_fill(pixels, (size_t)window.width, plain);
        for (int x = 0; state->is_exposed && x < window.width; x++)
            pixels[x] = print(film, tables, (sums[x] + state->plain) / (float)passes);
    }
}

void film_develop(const Film *film, int passes, Plate *plate)
{
    for (int tile = 0; tile < plate_tile_count(plate); tile++) {
        size_t offset = 0;
        Window window = plate_window(plate, tile, &offset);
        develop_tile(film, tile, passes, window, plate->color.pixels + offset);
    }
}
