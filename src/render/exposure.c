#include "render/exposure.h"

#include "base/stats.h"

#include "gl/context.h"
#include "lens/lens.h"
#include "render/sampling.h"

typedef struct {
    Sampling sampling;
    bool blurs; // by the fast lens, once the passes are done
    bool wants_depth;
    bool is_clear; // the background is left out
} Plan;

static Plan make_plan(const Shot *shot, const DrawList *list, bool wants_depth)
{
    const Recipe *recipe = &shot->recipe;
    bool has_lens = list->camera.aperture > 0;
    // Passes through time may as well go through the lens too: it costs nothing more.
    bool samples_lens = has_lens && (recipe->lens == LENS_EXACT || recipe->shutter > 0);
    bool blurs = has_lens && !samples_lens;
    return (Plan){ sampling_plan(recipe->samples, recipe->shutter, samples_lens, true), blurs,
                   wants_depth || blurs, recipe->transparent || shot->player.leaves_trails };
}

// Takes in enough rows around the wanted ones for all the blur that can reach them.
static void size_plate(Exposure *exposure, const Plan *plan, const Camera *camera, int top,
                       int rows)
{
    Size size = exposure->soup.projection.size;
    int bottom = top + rows;
    if (plan->blurs && rows < size.height)
        lens_widen(lens_defocus(camera, &exposure->soup.projection), &exposure->soup, &top,
                   &bottom);
    Plate *plate = &exposure->plate;
    plate->top = MAX(top, 0) / TILE_SIDE * TILE_SIDE;
    image_resize(&plate->color, size.width, MIN(bottom, size.height) - plate->top);
    array_resize(&plate->depth, plan->wants_depth ? image_area(&plate->color) : 0);
}

static void expose_empty_tile(Exposure *exposure, const Plan *plan, int pass, int tile,
                              Pixel background)
{
    Plate *plate = &exposure->plate;
    size_t offset = 0;
    Window window = plate_window(plate, tile, &offset);
    if (plan->sampling.passes > 1)
        film_add_plain(&exposure->film, tile, background);
    for (int y = 0; pass == 0 && y < window.height; y++, offset += window.stride) {
        if (plan->sampling.passes == 1)
            pixels_fill(plate->color.pixels + offset, (size_t)window.width, background);
        if (plan->wants_depth)
            memset(plate->depth.items + offset, 0, (size_t)window.width * sizeof(float));
    }
}

static void expose_tile(Exposure *exposure, const Plan *plan, int pass, int tile)
{
    static TileSamples samples;
    raster_tile(tile, &samples);
    stats_lap(TIME_RASTER);

    Plate *plate = &exposure->plate;
    size_t offset = 0;
    Window window = plate_window(plate, tile, &offset);
    if (plan->wants_depth)
        resolve_depths(&samples, pass > 0, window, plate->depth.items + offset);
    if (plan->sampling.passes == 1) {
        resolve_colors(&samples, plan->blurs, window, plate->color.pixels + offset);
        return;
    }
    Pixel pixels[TILE_SIDE * TILE_SIDE];
    window.stride = TILE_SIDE;
    resolve_colors(&samples, plan->blurs, window, pixels);
    film_add(&exposure->film, tile, pixels, window);
}

static void expose_pass(Exposure *exposure, const Plan *plan, int pass)
{
    const Soup *soup = &exposure->soup;
    Bins *bins = &exposure->bins;
    const Plate *plate = &exposure->plate;
    bins_fill(bins, soup, plate->top, plate->top + plate->color.height);
    stats_lap(TIME_GEOMETRY);
    stats_add(COUNT_PASSES, 1);
    stats_add(COUNT_SHAPES, soup->list->items.count);
    stats_add(COUNT_TRIANGLES, bins->triangles.count);
    stats_add(COUNT_DRAW_CALLS, bins->runs.count);

    Pixel background = plan->is_clear ? 0 : color_pixel(soup->list->background);
    raster_begin(soup, bins, background, plan->wants_depth);
    stats_lap(TIME_RASTER);
    for (int tile = 0; tile < plate_tile_count(plate); tile++) {
        if (bins->tiles.items[tile].run_count == 0)
            expose_empty_tile(exposure, plan, pass, tile, background);
        else
            expose_tile(exposure, plan, pass, tile);
        stats_lap(TIME_RESOLVE);
    }
}

bool exposure_take(Exposure *exposure, Shot *shot, int frame, int top, int rows, bool wants_depth)
{
    const Recipe *recipe = &shot->recipe;
    Sampling in_time = sampling_plan(recipe->samples, recipe->shutter, false, true);
    const DrawList *list = player_draw_checked(&shot->player, frame, sampling_moment(in_time, 0));
    const Camera camera = list->camera;
    exposure->background = list->background;
    Plan plan = make_plan(shot, list, wants_depth);
    Sampling sampling = plan.sampling;

    for (int pass = 0; pass < sampling.passes; pass++) {
        if (pass > 0 && sampling.shutter > 0)
            list = player_draw(&shot->player, frame, sampling_moment(sampling, pass));
        Projection projection =
            projection_make(list, recipe->size, shot->player.viewpoint.pixel_scale, recipe->samples,
                            sampling_aim(sampling, pass));
        soup_build(&exposure->soup, list, &projection);
        if (pass == 0) {
            exposure->projection = projection;
            size_plate(exposure, &plan, &camera, top, rows);
            if (sampling.passes > 1)
                film_load(&exposure->film, plate_tile_count(&exposure->plate),
                          sampling_is_linear(sampling) || plan.blurs);
        }
        expose_pass(exposure, &plan, pass);
    }
    if (sampling.passes > 1)
        film_develop(&exposure->film, sampling.passes, &exposure->plate);
    stats_lap(TIME_RESOLVE);

    exposure->rows = exposure->plate.color;
    if (plan.blurs) {
        image_resize(&exposure->blurred, recipe->size.width, rows);
        const Plate *plate = &exposure->plate;
        lens_blur(&(Sharp){ lens_defocus(&camera, &exposure->projection), plate->top, plate->color,
                            plate->depth.items, plan.is_clear },
                  top, &exposure->blurred);
        exposure->rows = exposure->blurred;
        stats_lap(TIME_LENS);
    }
    return gl_check();
}
