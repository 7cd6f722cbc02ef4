#include "render/draw_pass.h"

typedef struct {
    const PassRun *run;
    Film *film;
    PixelFormat format;
    Pixel background;
} TileSink;

void drawer_forget(Drawer *drawer)
{
    drawer->pass = NULL;
}

static unsigned target_texture(void *targets, uint32_t target, bool wants_mipmaps)
{
    return targets_texture(targets, target, wants_mipmaps);
}

Rasterizer *drawer_begin(Drawer *drawer, const PassRun *run)
{
    const Pass *pass = run->pass;
    bool wants_depth = run->depth != NULL;
    if (drawer->pass == pass && drawer->round == run->round && drawer->part == run->part &&
        drawer->wants_depth == wants_depth)
        return drawer->rasterizer;
    *drawer = (Drawer){ drawer->rasterizer ?: rasterizer_new(scene_resources()), pass, run->round,
                        run->part, wants_depth };
    const Recipe *recipe = &run->prepared->recipe;
    const Target *target = frame_target(run->frame, pass->output ?: pass->depth);
    raster_begin(drawer->rasterizer, &(RasterPass){
                                         .list = pass->draw.list,
                                         .camera = &pass->draw.camera,
                                         .size = target_size(target, recipe->size),
                                         .pixel_scale = pass->draw.pixel_scale,
                                         .samples = pass->is_sampled ? recipe->samples : 1,
                                         .offset = run->offset,
                                         .output = pass->output ? RASTER_COLOR : RASTER_DEPTH,
                                         .part = run->part,
                                         .background = pass->draw.background,
                                         .format = pass->output ? target->format : FORMAT_RGBA8,
                                         .wants_depth = wants_depth,
                                         .resolves_as_light = pass->draw.feeds_lens,
                                         .target_texture = target_texture,
                                         .context = run->targets,
                                     });
    return drawer->rasterizer;
}

static void take_depths(const PassRun *run, const RasterTile *tile)
{
    if (tile->samples) {
        raster_resolve_depths(tile, run->round > 0, buffer_at(run->depth, tile->left, tile->top),
                              (size_t)run->depth->width);
        return;
    }
    for (int y = tile->top; run->round == 0 && y < tile->top + tile->height; y++)
        memset(buffer_at(run->depth, tile->left, y), 0, (size_t)tile->width * sizeof(float));
}

static void add_to_film(const TileSink *sink, const RasterTile *tile)
{
    if (!tile->samples) {
        film_add_plain(sink->film, tile->left, tile->top, sink->format, &sink->background);
        return;
    }
    Light pixels[TILE_SIDE * TILE_SIDE]; // room for any format
    raster_resolve_colors(tile, pixels, (size_t)tile->width);
    film_add_tile(
        sink->film, tile->left,
        &(Buffer){ sink->format, tile->width, { tile->top, tile->top + tile->height }, pixels, 0 });
}

static void take_colors(const TileSink *sink, const RasterTile *tile)
{
    const Buffer *output = sink->run->output;
    if (tile->samples)
        raster_resolve_colors(tile, buffer_at(output, tile->left, tile->top),
                              (size_t)output->width);
    for (int y = tile->top; !tile->samples && y < tile->top + tile->height; y++)
        pixels_fill(buffer_at(output, tile->left, y), (size_t)tile->width, sink->background);
}

static void take_tile(void *context, const RasterTile *tile)
{
    const TileSink *sink = context;
    if (sink->run->depth)
        take_depths(sink->run, tile);
    if (sink->film)
        add_to_film(sink, tile);
    else if (sink->run->output)
        take_colors(sink, tile);
}

void draw_pass_run(Drawer *drawer, const PassRun *run, Film *film)
{
    Rasterizer *rasterizer = drawer_begin(drawer, run);
    if (run->depth && run->round == 0)
        targets_store(run->targets, run->pass->depth)->projection = *raster_projection(rasterizer);
    TileSink sink = { run, film, run->output ? run->output->format : FORMAT_RGBA8,
                      color_pixel(run->pass->draw.background) };
    raster_draw(rasterizer, run->rows.top, run->rows.bottom, take_tile, &sink);
}
