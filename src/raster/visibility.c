#include "raster/visibility.h"

// How many of the first runs may be drawn out of order. In a shared plane, GL's depths would not
// tie with ours.
static uint32_t count_opaque_runs(const TileJob *job, bool is_whole)
{
    uint32_t run = 0;
    for (; run < job->tile->run_count && job_run_has_ids(job, run); run++) {
        uint32_t flags = job_state(job, run)->flags;
        bool is_opaque = !(flags & STATE_BLENDED) || flags & STATE_KEEP_OPAQUE;
        bool may_tie = job_state(job, run)->shares_plane && !is_whole;
        if (!is_opaque || !(flags & STATE_WRITES_DEPTH) || job_state(job, run)->depth_group ||
            flags & STATE_DEPTH_ONLY || may_tie)
            break;
    }
    return run;
}

// GL is quicker for a tile with one sample a pixel, and for a smooth sheet, such as the ground's.
static bool gains_from_layers(const TileJob *job, uint32_t run)
{
    const Surface *surface =
        list_surface(job->stream->view->pass.list, job_state(job, run)->surface);
    return !job->tile->pattern.has_one_sample && !(surface && surface->flags & SURFACE_SMOOTH);
}

static bool is_worth_whole(const TileJob *job)
{
    if (job->stream->view->pass.wants_depth || job->tile->flags & STATE_VERY_FAINT)
        return false;
    bool has_layers = false, gains = false;
    for (uint32_t run = 0; run < job->tile->run_count; run++) {
        const PipelineState *state = job_state(job, run);
        if (!(state->flags & STATE_COSTLY) || !job_run_has_ids(job, run))
            return false;
        has_layers |= !state->is_occluder;
        gains |= (!state->is_occluder || state->shares_plane) && gains_from_layers(job, run);
    }
    return gains || !has_layers;
}

static ScanLayer part_of(VisibleLayer *layer, size_t first)
{
    return (ScanLayer){ layer->depths + first, layer->ids + first };
}

// False if there are more layers than there is room for.
static bool scan_view(Visibility *visibility, const TileJob *job, int index)
{
    TileView view = job->views[index];
    size_t area = (size_t)tile_view_size(view).width * tile_view_size(view).height;
    ScanLayer nearest = part_of(&visibility->nearest, index * area);
    memset(nearest.depths, 0, area * sizeof *nearest.depths);
    memset(nearest.ids, 0, area * sizeof *nearest.ids);
    for (uint32_t run = 0; run < visibility->run_count; run++) {
        if (visibility_has_run(visibility, job, run))
            job_scan_run(job, run, view, nearest, nullptr);
    }
    ScanStack stack = { .count = visibility->layer_count };
    for (int i = 0; i < SCAN_MAX_LAYERS; i++)
        stack.layers[i] = part_of(&visibility->layers[i], index * area);
    for (uint32_t run = 0;
         visibility->is_whole && run < job->tile->run_count && stack.count <= SCAN_MAX_LAYERS;
         run++) {
        if (!visibility_has_run(visibility, job, run))
            job_scan_run(job, run, view, nearest, &stack);
    }
    visibility->layer_count = MIN(stack.count, SCAN_MAX_LAYERS);
    return stack.count <= SCAN_MAX_LAYERS;
}

static bool scan_tile(Visibility *visibility, const TileJob *job, bool is_whole)
{
    for (; visibility->layer_count > 0; visibility->layer_count--)
        memset(visibility->layers[visibility->layer_count - 1].ids, 0,
               sizeof visibility->nearest.ids);
    visibility->is_whole = is_whole;
    visibility->run_count = count_opaque_runs(job, is_whole);
    bool ok = is_whole;
    for (uint32_t run = 0; !ok && run < visibility->run_count; run++)
        ok = visibility_has_run(visibility, job, run);
    for (int i = 0; ok && i < job->view_count; i++)
        ok = scan_view(visibility, job, i);
    return ok;
}

bool visibility_find(Visibility *visibility, const TileJob *job)
{
    if (!(job->tile->flags & STATE_COSTLY) || job->tile->needs_stencil)
        return false;
    return (is_worth_whole(job) && scan_tile(visibility, job, true)) ||
           scan_tile(visibility, job, false);
}
