#include "raster/raster.h"

#include "base/stats.h"
#include "raster/outline.h"
#include "raster/tiles.h"

struct Rasterizer {
    const Resources *resources;
    RasterPass pass;
    Soup soup;
    Bins bins;
    TileSamples samples;
};

Rasterizer *rasterizer_new(const Resources *resources)
{
    Rasterizer *rasterizer = g_new0(Rasterizer, 1);
    rasterizer->resources = resources;
    return rasterizer;
}

void raster_begin(Rasterizer *rasterizer, const RasterPass *pass)
{
    rasterizer->pass = *pass;
    Projection projection =
        projection_make(pass->list, pass->size, pass->pixel_scale, pass->samples, pass->offset);
    soup_build(&rasterizer->soup, pass->list, &projection);
    stats_lap(TIME_GEOMETRY);
}

const Projection *raster_projection(const Rasterizer *rasterizer)
{
    return &rasterizer->soup.projection;
}

void raster_nearest_distances(Rasterizer *rasterizer, float *by_tile_row)
{
    soup_nearest_distances(&rasterizer->soup, by_tile_row);
}

bool raster_has_faint_part(G_GNUC_UNUSED const Rasterizer *rasterizer)
{
    return false;
}

void raster_draw(Rasterizer *rasterizer, int top, int bottom,
                 void (*take)(void *context, const RasterTile *tile), void *context)
{
    const RasterPass *pass = &rasterizer->pass;
    Bins *bins = &rasterizer->bins;
    bins_fill(bins, &rasterizer->soup, top, bottom);
    stats_lap(TIME_GEOMETRY);
    stats_add(COUNT_PASSES, 1);
    stats_add(COUNT_SHAPES, pass->list->items.count);
    stats_add(COUNT_TRIANGLES, bins->triangles.count);
    stats_add(COUNT_DRAW_CALLS, bins->runs.count);

    tiles_begin(&rasterizer->soup, bins, color_pixel(pass->background), pass->wants_depth);
    rasterizer->samples.target_format = pass->format;
    rasterizer->samples.resolves_as_light = pass->resolves_as_light;
    for (int i = 0; i < bins->columns * bins->rows; i++) {
        RasterTile tile = { .left = i % bins->columns * TILE_SIDE,
                            .top = top + i / bins->columns * TILE_SIDE };
        tile.width = MIN(TILE_SIDE, pass->size.width - tile.left);
        tile.height = MIN(TILE_SIDE, bottom - tile.top);
        if (bins->tiles.items[i].run_count > 0) {
            tiles_draw(i, &rasterizer->samples);
            tile.samples = &rasterizer->samples;
        }
        stats_lap(TIME_RASTER);
        take(context, &tile);
        stats_lap(TIME_RESOLVE);
    }
}
