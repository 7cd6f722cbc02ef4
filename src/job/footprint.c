#include "job/footprint.h"

#include "job/capacity.h"
#include "job/pool.h"
#include "raster/pass.h"
#include "render/renderer.h"

#include <math.h>

typedef struct {
    PreparedRecipe *prepared;
    const Plan *plan;
    double bytes;
} Probe;

// Draws the first frame's middle row of tiles, which takes the geometry of it all.
static bool draw_and_measure(void *context, int64_t, Bytes *result)
{
    const Probe *probe = context;
    Recipe *recipe = &probe->prepared->recipe;
    Size size = recipe->size;
    int row = size.height / 2 / TILE_SIDE, top = row * TILE_SIDE;
    recipe->samples = MIN(recipe->samples, 4);
    g_autoptr(Lasting) lasting = lasting_new(probe->plan, 1);
    Renderer *renderer =
        renderer_open(probe->prepared, lasting, (BandShare){ TILE_SIDE, row, size.height });
    Band band = { 0, top, .rows = { size.width, MIN(TILE_SIDE, size.height - top), nullptr } };
    if (!renderer || !renderer_draw(renderer, &band))
        return false;
    double bytes = memory_figure("/proc/self/smaps_rollup", "Private_Dirty:");
    array_append(result, &bytes, sizeof bytes);
    return true;
}

static bool take_measure(void *context, int64_t, const Bytes *result)
{
    memcpy(&((Probe *)context)->bytes, result->items, sizeof(double));
    return true;
}

uint64_t footprint_of_scene(PreparedRecipe *prepared, const Plan *plan)
{
    enum { FOR_MESA = 100 << 20, MOST_FOR_A_SMALL_SCENE = 512 << 20, MOST_GROWTH = 16 };
    const double for_later_frames = 1.5;
    if (!prepared->player.frame.picture)
        return FOR_MESA;
    // This process holds what the scene has loaded and recorded.
    double most =
        MOST_FOR_A_SMALL_SCENE + MOST_GROWTH * memory_figure("/proc/self/status", "RssAnon:");
    if (isfinite(most) && capacity_workers((uint64_t)most) == capacity_workers(1))
        return FOR_MESA;
    // If the frame cannot be drawn, the run itself will say why.
    Probe probe = { prepared, plan, INFINITY };
    pool_run(&(Pool){ 1, 1, .context = &probe, .work = draw_and_measure, .collect = take_measure });
    return isfinite(probe.bytes) ? (uint64_t)fmax(for_later_frames * probe.bytes, FOR_MESA)
                                 : FOR_MESA;
}
