#include "render/draw_pass.h"

#include "raster/depth_map.h"
#include "render/composite_pass.h"

typedef struct {
    const PassRun *run;
    TileDestination destination;
    PixelFormat format;
    float background[4]; // one pixel, in that format
    int filled;          // pixels of this row of tiles that are in the output
} TileSink;

static PixelFormat format_of(const PassRun *run)
{
    if (run->output)
        return run->output->format;
    return run->pass->output ? frame_target(run->frame, run->pass->output)->format : FORMAT_RGBA8;
}

static RasterOutput output_of(const PassRun *run)
{
    if (!run->pass->output)
        return RASTER_DEPTH;
    if (!run->pass->draw.draws_data)
        return RASTER_COLOR;
    return run->prepared->recipe.pass == OUTPUT_NORMAL ? RASTER_NORMAL : RASTER_ID;
}

static FbColor background_of(const PassRun *run)
{
    return run->part == PART_FAINT ? (FbColor){} : run->pass->draw.background;
}

void drawer_forget(Drawer *drawer)
{
    drawer->pass = nullptr;
}

static unsigned target_texture(void *targets, uint32_t target, bool wants_mipmaps)
{
    return targets_texture(targets, target, wants_mipmaps);
}

Rasterizer *drawer_begin(Drawer *drawer, const PassRun *run)
{
    const Pass *pass = run->pass;
    bool wants_depth = run->depth != nullptr;
    if (drawer->pass == pass && drawer->round == run->round && drawer->part == run->part &&
        drawer->wants_depth == wants_depth)
        return drawer->rasterizer;
    *drawer = (Drawer){ drawer->rasterizer ?: rasterizer_new(run->prepared->scene.resources), pass,
                        run->round, run->part, wants_depth };
    const Recipe *recipe = &run->prepared->recipe;
    const Target *target = frame_target(run->frame, pass->output ?: pass->depth);
    raster_begin(drawer->rasterizer,
                 &(RasterPass){
                     .list = pass->draw.list,
                     .camera = &pass->draw.camera,
                     .size = target_size(target, recipe->size),
                     .pixel_scale = pass->draw.pixel_scale,
                     .samples = pass->is_sampled ? recipe->samples : 1,
                     .offset = run->offset,
                     .output = output_of(run),
                     .part = run->part,
                     .background = background_of(run),
                     .format = format_of(run),
                     .ends_in_8_bits = recipe->bits != 16,
                     .wants_depth = wants_depth,
                     .resolves_as_light = pass->draw.feeds_lens || recipe->shutter > 0,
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

static void hand_on(const TileSink *sink, const RasterTile *tile)
{
    Film *film = sink->destination.film;
    alignas(64) float pixels[4 * TILE_SIDE * TILE_SIDE]; // room for any format
    Buffer colors = {
        sink->format, tile->width, { tile->top, tile->top + tile->height }, pixels, 0
    };
    if (tile->samples) {
        raster_resolve_colors(tile, pixels, (size_t)tile->width);
    } else if (film) {
        film_add_plain(film, tile->left, tile->top, sink->format, sink->background);
        return;
    } else if (pixels_are_clear(sink->format, sink->background, 1)) {
        colors.pixels = nullptr;
    } else {
        pixels_repeat(sink->format, sink->background, buffer_area(&colors), pixels);
    }
    if (film)
        film_add_tile(film, tile->left, &colors);
    else
        composite_pass_lay(sink->destination.composite, tile->left, &colors);
}

// Empty tiles wait for the next that is not, since long rows are filled far faster than short ones.
static void take_colors(TileSink *sink, const RasterTile *tile)
{
    const Buffer *output = sink->run->output;
    int right = tile->left + tile->width;
    if (!tile->samples && right < output->width)
        return;
    int count = (tile->samples ? tile->left : right) - sink->filled;
    for (int y = tile->top; count > 0 && y < tile->top + tile->height; y++)
        pixels_repeat(sink->format, sink->background, (size_t)count,
                      buffer_at(output, sink->filled, y));
    if (tile->samples)
        raster_resolve_colors(tile, buffer_at(output, tile->left, tile->top),
                              (size_t)output->width);
    sink->filled = right % output->width;
}

static void take_tile(void *context, const RasterTile *tile)
{
    TileSink *sink = context;
    if (sink->run->depth)
        take_depths(sink->run, tile);
    if (sink->destination.film || sink->destination.composite)
        hand_on(sink, tile);
    else if (sink->run->output)
        take_colors(sink, tile);
}

void draw_pass_run(Drawer *drawer, const PassRun *run, TileDestination destination)
{
    Rasterizer *rasterizer = drawer_begin(drawer, run);
    if (run->depth && run->round == 0 && run->part != PART_FAINT) {
        TargetStore *depth = targets_store(run->targets, run->pass->depth);
        depth->projection = *raster_projection(rasterizer);
        depth->has_faint_part = run->part == PART_SOLID && raster_has_faint_part(rasterizer);
    }
    TileSink sink = { run, destination, .format = format_of(run) };
    FbColor background = background_of(run);
    pixels_convert(FORMAT_RGBA32F, &background, 1, sink.format, sink.background);
    raster_draw(rasterizer, run->rows.top, run->rows.bottom, run->tiles, take_tile, &sink);
    if (run->pass->draw.plain_meshes && run->depth)
        depth_map_draw(run->pass->draw.plain_meshes, raster_projection(rasterizer),
                       run->depth->pixels);
}
