#include "raster/tile_needs.h"

// Whether all that blends is a few masks in opaque paint, such as text. Then only pixels on their
// edges are rounded more than once.
static bool blends_only_edges(const TileJob *job)
{
    enum { MOST_CORNERS = 32 * 6 };
    const Stream *stream = job->stream;
    uint32_t corners = 0;
    for (uint32_t i = 0; i < job->tile->run_count; i++) {
        const Run *run = job_runs(job) + i;
        const PipelineState *state = &stream->states.items[run->state];
        if (!(state->flags & STATE_BLENDED))
            continue;
        corners += run->index_count;
        if (state->flags != (STATE_MASK | STATE_FLAT | STATE_BY_PIXELS | STATE_BLENDED) ||
            state->surface || corners > MOST_CORNERS)
            return false;
        for (uint32_t k = 0; k < run->index_count; k += 3) {
            if (stream->slots.items[job->bins->indices.items[run->first_index + k] + 1].w < 1)
                return false;
        }
    }
    return true;
}

PixelFormat tile_format(const TileJob *job)
{
    const View *view = job->stream->view;
    const Tile *tile = job->tile;
    if (view->pass.output == RASTER_COLOR && tile->flags & STATE_VERY_FAINT)
        return FORMAT_RGBA32F;
    bool is_deep =
        view->pass.format != FORMAT_RGBA8 || (view->blends_deep && !blends_only_edges(job));
    return is_deep && view->pass.output != RASTER_DEPTH ? FORMAT_RGBA16 : FORMAT_RGBA8;
}

// Within its tiles, the box around any of a mask's triangles is that of its patch.
bool tile_starts_covered(const TileJob *job, TileView view)
{
    const Run *run = job_runs(job);
    uint32_t flags = job->stream->states.items[run->state].flags;
    const uint32_t *corner = job->bins->indices.items + run->first_index;
    if (flags != (STATE_FLAT | STATE_BY_PIXELS) || !job->tile->pattern.has_one_sample)
        return false;
    const vec4s *slots = job->stream->slots.items;
    vec4s low = slots[corner[0]], high = glms_vec4_maxv(slots[corner[1]], slots[corner[2]]);
    return low.x <= (float)view.left && low.y <= (float)view.top &&
           high.x >= (float)(view.left + TILE_SIDE) && high.y >= (float)(view.top + TILE_SIDE) &&
           view.shift_x == 0 && view.shift_y == 0;
}
