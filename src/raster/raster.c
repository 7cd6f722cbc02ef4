#include "raster/raster.h"

#include "base/stats.h"
#include "raster/items.h"
#include "raster/occlusion.h"
#include "raster/tiles.h"

struct Rasterizer {
    const Resources *resources;
    View view;
    Builder builder;
    int rows_at_once; // of tiles, that the stream is likely to have room for
    Bins bins;
    TileDrawer drawer;
    TileSamples samples;
};

enum { ALL_ROWS = IMAGE_MAX_SIDE / TILE_SIDE };

Rasterizer *rasterizer_new(const Resources *resources)
{
    Rasterizer *rasterizer = g_new0(Rasterizer, 1);
    rasterizer->resources = resources;
    rasterizer->rows_at_once = ALL_ROWS;
    return rasterizer;
}

void raster_begin(Rasterizer *rasterizer, const RasterPass *pass)
{
    view_begin(&rasterizer->view, pass, rasterizer->resources);
    stats_add(COUNT_PASSES, 1);
    stats_add(COUNT_SHAPES, pass->list->items.count);
    stats_lap(TIME_GEOMETRY);
}

const Projection *raster_projection(const Rasterizer *rasterizer)
{
    return &rasterizer->view.projection;
}

bool raster_has_faint_part(const Rasterizer *rasterizer)
{
    return rasterizer->view.has_faint;
}

// Builds the stream for as many of the rows as it has room for, and returns where they end.
static int build_some_rows(Rasterizer *rasterizer, int top, int bottom)
{
    int *rows = &rasterizer->rows_at_once, end = MIN(top + *rows * TILE_SIDE, bottom);
    for (float progress = 1;
         !items_build(&rasterizer->builder, &rasterizer->view, top, end, &progress);) {
        int tried = (end - top + TILE_SIDE - 1) / TILE_SIDE;
        *rows = MAX((int)((float)tried * fb_clamp(0.8f * progress, 0.125f, 0.5f)), 1);
        end = top + *rows * TILE_SIDE;
    }
    if (stream_fullness(&rasterizer->builder.stream) < 0.4f)
        *rows = MIN(2 * *rows, ALL_ROWS);
    return end;
}

// The greatest stored depth that a triangle may have in a row of tiles. A floor runs under the
// camera, but what a row sees of it is farther off.
static float greatest_depth(const Stream *stream, const Primitive *primitive, int row)
{
    if (stream->states.items[primitive->state].flags & STATE_UNCLIPPED)
        return 1;
    float greatest = 0, top = (float)(row * TILE_SIDE - 1), bottom = top + TILE_SIDE + 2;
    for (int i = 0; i < 3; i++) {
        vec4s from = stream->slots.items[primitive->corner[i]],
              to = stream->slots.items[primitive->corner[(i + 1) % 3]];
        for (int end = 0; end < 2; end++) {
            float own_y = end ? to.y : from.y, y = fb_clamp(own_y, top, bottom);
            float along = y == own_y ? (float)end : (y - from.y) / (to.y - from.y);
            if (along >= 0 && along <= 1)
                greatest = MAX(greatest, fb_lerp(from.z, to.z, along));
        }
    }
    return greatest;
}

void raster_nearest_distances(Rasterizer *rasterizer, float *by_tile_row)
{
    const Stream *stream = &rasterizer->builder.stream;
    int height = rasterizer->view.pass.size.height;
    for (int row = 0; row * TILE_SIDE < height; row++)
        by_tile_row[row] = INFINITY;
    for (int top = 0; top < height;) {
        top = build_some_rows(rasterizer, top, height);
        array_each (primitive, &stream->ordered) {
            for (int row = primitive->tiles.top; row <= primitive->tiles.bottom; row++)
                by_tile_row[row] = MIN(by_tile_row[row],
                                       projection_distance(&rasterizer->view.projection,
                                                           greatest_depth(stream, primitive, row)));
        }
    }
    stats_lap(TIME_GEOMETRY);
}

static bool is_chosen(TileChoice choice, const Bins *bins, int index)
{
    return !choice.table || choice.table[bins->first_row * bins->columns + index] == choice.chosen;
}

static void draw_tiles(Rasterizer *rasterizer, TileChoice choice,
                       void (*take)(void *context, const RasterTile *tile), void *context)
{
    Stream *stream = &rasterizer->builder.stream;
    Bins *bins = &rasterizer->bins;
    bins_fill(bins, stream);
    for (int i = 0; i < bins->columns * bins->rows; i++) {
        if (!is_chosen(choice, bins, i) || bins->tiles.items[i].run_count == 0)
            continue;
        bins_choose_pattern(bins, stream, i);
        TileJob job = tile_job(stream, bins, i);
        occlusion_cull(&job, bins);
    }
    stats_lap(TIME_GEOMETRY);
    stats_add(COUNT_TRIANGLES, bins->placed.count);
    stats_add(COUNT_DRAW_CALLS, bins->runs.count);

    tiles_begin(&rasterizer->drawer, stream, bins);
    for (int i = 0; i < bins->columns * bins->rows; i++) {
        if (!is_chosen(choice, bins, i))
            continue;
        RasterTile tile = { .left = i % bins->columns * TILE_SIDE,
                            .top = stream->top + i / bins->columns * TILE_SIDE };
        tile.width = MIN(TILE_SIDE, rasterizer->view.pass.size.width - tile.left);
        tile.height = MIN(TILE_SIDE, stream->bottom - tile.top);
        if (bins->tiles.items[i].run_count > 0) {
            tiles_draw(&rasterizer->drawer, i, &rasterizer->samples);
            tile.samples = &rasterizer->samples;
        }
        stats_lap(TIME_RASTER);
        take(context, &tile);
        stats_lap(TIME_RESOLVE);
    }
    tiles_end();
}

void raster_draw(Rasterizer *rasterizer, int top, int bottom, TileChoice choice,
                 void (*take)(void *context, const RasterTile *tile), void *context)
{
    while (top < bottom) {
        top = build_some_rows(rasterizer, top, bottom);
        draw_tiles(rasterizer, choice, take, context);
    }
}
