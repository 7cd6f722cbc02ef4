#include "render/renderer.h"

#include "base/stats.h"
#include "render/exposure.h"
#include "render/sampling.h"
#include "render/shading.h"
#include "render/trails.h"
#include "scene/guard.h"

struct Renderer {
    PreparedRecipe *prepared;
    Fragment *fragment;
    Exposure exposure;
    Trails trails;
};

bool renderer_load(const PreparedRecipe *prepared, Backend backend)
{
    bool ok = gl_load(backend, prepared->scene.shader != NULL);
    stats_lap(TIME_STARTING_GL);
    return ok;
}

Renderer *renderer_open(PreparedRecipe *prepared)
{
    static Renderer renderer;
    renderer.prepared = prepared;
    guard_begin(prepared->recipe.scene, NULL);
    bool ok =
        gl_start() && (!prepared->scene.shader || (renderer.fragment = shading_open(prepared)));
    guard_end();
    stats_lap(TIME_STARTING_GL);
    return ok ? &renderer : NULL;
}

static bool run_shader(Renderer *renderer, FbTime time, int top, SampleOffset aim, Image *rows)
{
    const Recipe *recipe = &renderer->prepared->recipe;
    shading_set_time(renderer->fragment, time);
    FragmentView view = { recipe->size, top, aim.shift_x, aim.shift_y, recipe->transparent };
    bool ok = fragment_draw(renderer->fragment, view, rows) && gl_check();
    stats_lap(TIME_SHADER);
    return ok;
}

static bool draw_shader(Renderer *renderer, Band *band)
{
    const PreparedRecipe *prepared = renderer->prepared;
    Plate *plate = &renderer->exposure.plate;
    Film *film = &renderer->exposure.film;
    image_resize(&plate->color, band->rows.width, band->rows.height);
    band->rows = plate->color;
    Sampling sampling =
        sampling_plan(prepared->recipe.samples, prepared->recipe.shutter, false, false);
    if (sampling.passes > 1)
        film_load(film, plate_tile_count(plate), sampling_is_linear(sampling));
    for (int pass = 0; pass < sampling.passes; pass++) {
        FbTime time = clock_time(prepared->clock, band->frame, sampling_moment(sampling, pass));
        if (!run_shader(renderer, time, band->top, sampling_aim(sampling, pass), &plate->color))
            return false;
        for (int tile = 0; sampling.passes > 1 && tile < plate_tile_count(plate); tile++) {
            size_t offset = 0;
            Window window = plate_window(plate, tile, &offset);
            film_add(film, tile, plate->color.pixels + offset, window);
        }
        stats_lap(TIME_RESOLVE);
    }
    if (sampling.passes > 1)
        film_develop(film, sampling.passes, plate);
    return true;
}

static bool post_process(Renderer *renderer, Band *band)
{
    const PreparedRecipe *prepared = renderer->prepared;
    Exposure *exposure = &renderer->exposure;
    if (prepared->recipe.transparent)
        image_unpremultiply(&band->rows);
    array_each (depth, &exposure->plate.depth)
        *depth = MIN(projection_distance(&exposure->projection, *depth), 1e30f);
    shading_set_frame(renderer->fragment, &band->rows, exposure->plate.depth.items);
    return run_shader(renderer, clock_time(prepared->clock, band->frame, 0), 0, (SampleOffset){ 0 },
                      &band->rows);
}

static bool draw_canvas(Renderer *renderer, Band *band)
{
    PreparedRecipe *prepared = renderer->prepared;
    Exposure *exposure = &renderer->exposure;
    Trails *trails = &renderer->trails;
    bool wants_depth = renderer->fragment && shading_reads_depth(renderer->fragment);
    bool has_trails = prepared->player.leaves_trails;
    for (int frame = has_trails ? trails->frames : band->frame; frame <= band->frame; frame++) {
        if (has_trails)
            prepared_guard_frame(prepared, frame);
        if (!exposure_take(exposure, prepared, frame, band->top, band->rows.height, wants_depth))
            return false;
        if (has_trails)
            trails_add(trails, &exposure->rows, exposure->background, prepared->recipe.transparent);
        stats_lap(TIME_RESOLVE);
    }
    band->rows = exposure->rows;
    if (has_trails)
        trails_print(trails, &band->rows);
    return !renderer->fragment || post_process(renderer, band);
}

bool renderer_draw(Renderer *renderer, Band *band)
{
    const PreparedRecipe *prepared = renderer->prepared;
    prepared_guard_frame(prepared, band->frame);
    bool ok = (prepared->scene.definition.draw ? draw_canvas : draw_shader)(renderer, band);
    guard_end();
    if (ok && prepared->recipe.transparent)
        image_unpremultiply(&band->rows);
    stats_lap(TIME_RESOLVE);
    return ok || fail_at_frame(prepared, band->frame);
}
