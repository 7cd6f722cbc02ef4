#include "render/defocus_pass.h"

#include "base/stats.h"

static_assert((int)LENS_BLOCK_SIDE == (int)TILE_SIDE, "the lens is given whole rows of tiles");

enum { FAR_ROWS_AT_ONCE = 4 * TILE_SIDE };

typedef struct {
    Defocuser *defocuser;
    PassRun drawing;
    SampleFunction *sample;
    void *context;
    LensImage near;
} Gathering;

static Defocus defocus_of(const Camera *camera, const Projection *projection)
{
    float strength = projection->focal * camera->aperture / 2;
    return (Defocus){ strength / camera->focus, strength / projection->nearest, projection->nearest,
                      (float)MAX(projection->size.width, projection->size.height) / 4 };
}

static void gather_far_rows(const Gathering *gathering, int top, int bottom)
{
    Defocuser *defocuser = gathering->defocuser;
    PassRun drawing = gathering->drawing;
    LensImage piece = gathering->near;
    drawing.output = &defocuser->far_color;
    drawing.depth = &defocuser->far_depth;
    for (; top < bottom; top += FAR_ROWS_AT_ONCE) {
        drawing.rows = (Rows){ top, MIN(top + FAR_ROWS_AT_ONCE, bottom) };
        buffer_resize(drawing.output, piece.color.format, piece.color.width, drawing.rows);
        buffer_resize(drawing.depth, FORMAT_DEPTH, piece.color.width, drawing.rows);
        stats_lap(TIME_LENS);
        gathering->sample(gathering->context, drawing);
        piece.color = *drawing.output;
        piece.depth = *drawing.depth;
        lens_gather(defocuser->lens, &piece);
    }
}

// The drawing's output has been made already.
static void blur(Gathering gathering, Drawer *drawer, const Buffer *result)
{
    const PassRun *drawing = &gathering.drawing;
    const DrawPass *draw = &drawing->pass->draw;
    const Projection *projection =
        &targets_store(drawing->targets, drawing->pass->depth)->projection;
    gathering.near =
        (LensImage){ defocus_of(&draw->camera, projection), *drawing->output, *drawing->depth,
                     draw->background.a < 1 || drawing->part == PART_FAINT };
    int height = projection->size.height;
    float nearest[IMAGE_MAX_SIDE / TILE_SIDE];
    if (rows_count(drawing->rows) < height)
        raster_nearest_distances(drawer_begin(drawer, drawing), nearest);

    LensBlur *lens = gathering.defocuser->lens;
    Rows all = lens_begin(lens, &gathering.near, nearest, height, result);
    gather_far_rows(&gathering, all.top, drawing->rows.top);
    lens_gather(lens, &gathering.near);
    gather_far_rows(&gathering, drawing->rows.bottom, all.bottom);
    lens_end(lens);
    stats_lap(TIME_LENS);
}

// A pixel has one depth, which cannot serve both a faint thing and what shows through it. So the
// faint things are drawn and blurred by themselves, and laid over the rest.
static void add_faint_part(Gathering gathering, Drawer *drawer, const Buffer *result)
{
    Defocuser *defocuser = gathering.defocuser;
    PassRun *drawing = &gathering.drawing;
    drawing->part = PART_FAINT;
    drawing->output = &defocuser->faint_color;
    drawing->depth = &defocuser->faint_depth;
    buffer_resize(drawing->output, FORMAT_RGBA16, result->width, drawing->rows);
    buffer_resize(drawing->depth, FORMAT_DEPTH, result->width, drawing->rows);
    buffer_resize(&defocuser->faint_result, FORMAT_RGBA16, result->width, result->rows);
    gathering.sample(gathering.context, *drawing);
    blur(gathering, drawer, &defocuser->faint_result);
    blend(&(Blending){ .opacity = 1 }, result, 0, &defocuser->faint_result, nullptr);
}

void defocus_pass_run(Defocuser *defocuser, const PassRun *run, PassRun drawing, Drawer *drawer,
                      SampleFunction *sample, void *context)
{
    if (!defocuser->lens)
        defocuser->lens = lens_new();
    Gathering gathering = { defocuser, drawing, sample, .context = context };
    Buffer result = buffer_view(run->output, run->rows);
    blur(gathering, drawer, &result);
    if (targets_store(run->targets, drawing.pass->depth)->has_faint_part)
        add_faint_part(gathering, drawer, &result);
}
