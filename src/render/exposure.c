#include "render/exposure.h"

#include "base/stats.h"
#include "gl/context.h"
#include "lens/lens.h"
#include "render/sampling.h"

// One frame's exposure, under way.
typedef struct {
    Exposure *exposure;
    PreparedRecipe *prepared;
    int frame;
    Sampling sampling;
    bool blurs; // by the fast lens, once the passes are done
    bool wants_depth;
    bool is_clear; // the background is left out
    Defocus defocus;

    const DrawList *list;
    Plate *plate;
    int pass; // that the list and the soup are for
} Sitting;

static void build_soup(Sitting *sitting)
{
    const PreparedRecipe *prepared = sitting->prepared;
    raster_begin(
        sitting->exposure->rasterizer,
        &(RasterPass){ sitting->list, &sitting->list->camera, prepared->recipe.size,
                       prepared->player.viewpoint.pixel_scale, prepared->recipe.samples,
                       sampling_aim(sitting->sampling, sitting->pass),
                       .background = sitting->is_clear ? (FbColor){ 0 } : sitting->list->background,
                       .wants_depth = sitting->wants_depth, .resolves_as_light = sitting->blurs });
}

static void turn_to_pass(Sitting *sitting, int pass)
{
    if (pass == sitting->pass)
        return;
    sitting->pass = pass;
    if (sitting->sampling.shutter > 0)
        sitting->list = player_draw(&sitting->prepared->player, sitting->frame,
                                    sampling_moment(sitting->sampling, pass));
    build_soup(sitting);
}

static void expose_empty_tile(const Sitting *sitting, Plate *plate, int tile, Pixel background)
{
    size_t offset = 0;
    Window window = plate_window(plate, tile, &offset);
    if (sitting->sampling.passes > 1)
        film_add_plain(&sitting->exposure->film, tile, background);
    for (int y = 0; sitting->pass == 0 && y < window.height; y++, offset += window.stride) {
        if (sitting->sampling.passes == 1)
            pixels_fill(plate->color.pixels + offset, (size_t)window.width, background);
        if (sitting->wants_depth)
            memset(plate->depth.items + offset, 0, (size_t)window.width * sizeof(float));
    }
}

static void take_tile(void *context, const RasterTile *drawn)
{
    const Sitting *sitting = context;
    Plate *plate = sitting->plate;
    int tile =
        (drawn->top - plate->top) / TILE_SIDE * plate_columns(plate) + drawn->left / TILE_SIDE;
    if (!drawn->samples) {
        expose_empty_tile(sitting, plate, tile,
                          sitting->is_clear ? 0 : color_pixel(sitting->list->background));
        return;
    }
    size_t offset = 0;
    Window window = plate_window(plate, tile, &offset);
    if (sitting->wants_depth)
        raster_resolve_depths(drawn, sitting->pass > 0, plate->depth.items + offset, window.stride);
    if (sitting->sampling.passes == 1) {
        raster_resolve_colors(drawn, plate->color.pixels + offset, window.stride);
        return;
    }
    Pixel pixels[TILE_SIDE * TILE_SIDE];
    window.stride = TILE_SIDE;
    raster_resolve_colors(drawn, pixels, window.stride);
    film_add(&sitting->exposure->film, tile, pixels, window);
}

static void expose_rows(Sitting *sitting, Plate *plate, int top, int bottom)
{
    Film *film = &sitting->exposure->film;
    Sampling sampling = sitting->sampling;
    plate->top = top;
    image_resize(&plate->color, sitting->prepared->recipe.size.width, bottom - top);
    array_resize(&plate->depth, sitting->wants_depth ? image_area(&plate->color) : 0);
    if (sampling.passes > 1)
        film_load(film, plate_tile_count(plate), sampling_is_linear(sampling) || sitting->blurs);
    for (int pass = 0; pass < sampling.passes; pass++) {
        turn_to_pass(sitting, pass);
        sitting->plate = plate;
        raster_draw(sitting->exposure->rasterizer, top, bottom, take_tile, sitting);
    }
    if (sampling.passes > 1)
        film_develop(film, sampling.passes, plate);
    stats_lap(TIME_RESOLVE);
}

static Sharp expose_for_lens(void *context, int top, int bottom, bool kept)
{
    Sitting *sitting = context;
    Plate *plate = kept ? &sitting->exposure->plate : &sitting->exposure->outside;
    stats_lap(TIME_LENS);
    expose_rows(sitting, plate, top, bottom);
    return (Sharp){ sitting->defocus, top, plate->color, plate->depth.items, sitting->is_clear };
}

bool exposure_take(Exposure *exposure, PreparedRecipe *prepared, int frame, int top, int rows,
                   bool wants_depth)
{
    const Recipe *recipe = &prepared->recipe;
    Sampling in_time = sampling_plan(recipe->samples, recipe->shutter, false, true);
    const DrawList *list =
        player_draw_checked(&prepared->player, frame, sampling_moment(in_time, 0));
    bool has_lens = list->camera.aperture > 0;
    // Passes through time may as well go through the lens too: it costs nothing more.
    bool samples_lens = has_lens && (recipe->lens == LENS_EXACT || recipe->shutter > 0);
    bool blurs = has_lens && !samples_lens;
    Sitting sitting = { exposure,
                        prepared,
                        frame,
                        sampling_plan(recipe->samples, recipe->shutter, samples_lens, true),
                        blurs,
                        wants_depth || blurs,
                        recipe->transparent || prepared->player.leaves_trails,
                        .list = list };
    if (!exposure->rasterizer)
        exposure->rasterizer = rasterizer_new(scene_resources());
    build_soup(&sitting);
    exposure->background = list->background;
    exposure->projection = *raster_projection(exposure->rasterizer);
    stats_lap(TIME_GEOMETRY);

    if (blurs) {
        sitting.defocus = lens_defocus(&list->camera, &exposure->projection);
        image_resize(&exposure->blurred, recipe->size.width, rows);
        lens_blur(&(Pinhole){ sitting.defocus, exposure->rasterizer, sitting.is_clear,
                              expose_for_lens, &sitting },
                  top, &exposure->blurred);
        stats_lap(TIME_LENS);
    } else {
        expose_rows(&sitting, &exposure->plate, top, top + rows);
    }
    exposure->rows = blurs ? exposure->blurred : exposure->plate.color;
    return gl_check();
}
