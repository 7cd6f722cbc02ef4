#include "render/defocus_pass.h"

#include "base/stats.h"

_Static_assert((int)LENS_BLOCK_SIDE == (int)TILE_SIDE, "the lens is given whole rows of tiles");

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

void defocus_pass_run(Defocuser *defocuser, const PassRun *run, PassRun drawing, Drawer *drawer,
                      SampleFunction *sample, void *context)
{
    if (!defocuser->lens)
        defocuser->lens = lens_new();
    const DrawPass *draw = &drawing.pass->draw;
    const Projection *projection = &targets_store(run->targets, drawing.pass->depth)->projection;
    Gathering gathering = { defocuser, drawing, sample, context,
                            .near = { defocus_of(&draw->camera, projection), *drawing.output,
                                      *drawing.depth, draw->background.a < 1 } };
    int height = projection->size.height;
    float nearest[IMAGE_MAX_SIDE / TILE_SIDE];
    if (rows_count(drawing.rows) < height)
        raster_nearest_distances(drawer_begin(drawer, &drawing), nearest);

    Buffer result = buffer_view(run->output, run->rows);
    Rows all = lens_begin(defocuser->lens, &gathering.near, nearest, height, &result);
    gather_far_rows(&gathering, all.top, drawing.rows.top);
    lens_gather(defocuser->lens, &gathering.near);
    gather_far_rows(&gathering, drawing.rows.bottom, all.bottom);
    lens_end(defocuser->lens);
}
