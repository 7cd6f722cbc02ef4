#include "raster/occlusion.h"

// Costly runs have their own visibility found when they are drawn.
static bool hides_wholly(const TileJob *job, uint32_t run)
{
    const PipelineState *state = job_state(job, run);
    const Surface *surface = list_surface(job->stream->view->pass.list, state->surface);
    return (state->flags & (STATE_WRITES_DEPTH | STATE_BLENDED | STATE_UNCLIPPED | STATE_COSTLY)) ==
               STATE_WRITES_DEPTH &&
           !state->depth_group && !(surface && surface->flags & SURFACE_DISCARDS) &&
           job_run_has_ids(job, run);
}

// About how many of the runs' triangles lie over one point of the tile.
static float depth_complexity(const TileJob *job, uint32_t run_count)
{
    const vec4s *slots = job->stream->slots.items;
    const Run *last = job_runs(job) + run_count - 1;
    const uint32_t *corner = job->bins->indices.items + job_runs(job)->first_index,
                   *end = job->bins->indices.items + last->first_index + last->index_count;
    const float whole = TILE_SIDE * TILE_SIDE;
    float sum = 0;
    for (; corner < end; corner += 3) {
        const vec4s *a = slots + corner[0], *b = slots + corner[1], *c = slots + corner[2];
        float area = fabsf((b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x)) / 2;
        sum += area / (1 + area * (2 / whole)); // a large one lies mostly in other tiles
    }
    return sum / whole;
}

// `is_seen` has an entry for each triangle, from the first run's first on.
static void mark_seen(const TileJob *job, uint32_t run_count, TileView view, uint8_t *is_seen)
{
    size_t area = (size_t)tile_view_size(view).width * tile_view_size(view).height;
    float depths[TILE_SAMPLES];
    uint32_t ids[TILE_SAMPLES], firsts[MAX_DEFERRED_RUNS];
    memset(depths, 0, area * sizeof *depths);
    memset(ids, 0, area * sizeof *ids);
    for (uint32_t run = 0; run < run_count; run++) {
        firsts[run] = (job_runs(job)[run].first_index - job_runs(job)->first_index) / 3;
        job_scan_run(job, run, view, (ScanLayer){ depths, ids }, nullptr);
    }
    for (size_t i = 0; i < area; i++) {
        if (ids[i])
            is_seen[firsts[(ids[i] >> ID_TRIANGLE_BITS) - 1] +
                    (ids[i] & ((1 << ID_TRIANGLE_BITS) - 1))] = true;
    }
}

void occlusion_cull(const TileJob *job, Bins *bins)
{
    // GL is slow for each triangle, but no slower than we are for each sample.
    enum { FEWEST_TRIANGLES = 256 };
    const float least_complexity = 1.5f;
    uint32_t run_count = 0;
    size_t triangles = 0;
    for (; run_count < job->tile->run_count && hides_wholly(job, run_count); run_count++)
        triangles += job_runs(job)[run_count].index_count / 3;
    if (triangles < FEWEST_TRIANGLES || depth_complexity(job, run_count) < least_complexity)
        return;
    g_autofree uint8_t *is_seen = g_malloc0(triangles);
    for (int i = 0; i < job->view_count; i++)
        mark_seen(job, run_count, job->views[i], is_seen);
    const uint8_t *next = is_seen;
    for (uint32_t i = 0; i < run_count; i++) {
        Run *run = &bins->runs.items[job->tile->first_run + i];
        uint32_t *indices = bins->indices.items + run->first_index, kept = 0;
        for (uint32_t at = 0; at < run->index_count; at += 3) {
            memmove(indices + kept, indices + at, sizeof(uint32_t[3]));
            kept += 3 * *next++;
        }
        run->index_count = kept;
    }
}
