#include "raster/overlay.h"

typedef enum { NOT_CUT, KEPT, DISCARDED } Cut;

static bool is_cut_out(const TileJob *job, uint32_t run)
{
    const PipelineState *state = job_state(job, run);
    const Surface *surface = list_surface(job->stream->view->pass.list, state->surface);
    return surface && surface->flags & SURFACE_DISCARDS;
}

// Beyond the tile anything may lie.
static bool is_beside_edge(uint8_t cuts[TILE_SIDE][TILE_SIDE], int x, int y)
{
    if (x == 0 || y == 0 || x == TILE_SIDE - 1 || y == TILE_SIDE - 1)
        return true;
    bool differs = false;
    for (int row = y - 1; row <= y + 1; row++)
        differs |= (cuts[row][x - 1] != cuts[y][x]) | (cuts[row][x] != cuts[y][x]) |
                   (cuts[row][x + 1] != cuts[y][x]);
    return differs;
}

bool overlay_take_cut_edges(const TileJob *job, const SampleLayout *layout, uint64_t *colors,
                            const uint32_t *ids, uint32_t *edge_ids)
{
    bool cuts_out[1 + MAX_DEFERRED_RUNS] = { false }, has_any = false;
    for (uint32_t run = 0; run < job->tile->run_count; run++)
        has_any |= cuts_out[1 + run] = is_cut_out(job, run);
    if (!has_any)
        return false;
    uint8_t cuts[TILE_SIDE][TILE_SIDE] = {};
    for (int i = 0; i < TILE_SAMPLES; i++) {
        int x = i / 4 % TILE_SIDE, y = i / 4 / TILE_SIDE;
        size_t at = sample_at(layout, x, y, i % 4);
        if (cuts_out[ids[at] >> ID_TRIANGLE_BITS])
            cuts[y][x] |= colors[at] ? KEPT : DISCARDED;
    }
    memset(edge_ids, 0, TILE_SAMPLES * sizeof *edge_ids);
    bool has_edges = false;
    for (int i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        int x = i % TILE_SIDE, y = i / TILE_SIDE;
        if (cuts[y][x] == NOT_CUT || !is_beside_edge(cuts, x, y))
            continue;
        has_edges = true;
        for (int sample = 0; sample < 4; sample++) {
            size_t at = sample_at(layout, x, y, sample);
            edge_ids[at] = ids[at];
            colors[at] = 0;
        }
    }
    return has_edges;
}

VECTORIZED static void blend_colors(const uint64_t *colors, const float *own_depths,
                                    const float *depths, uint64_t *restrict samples)
{
    for (size_t i = 0; i < TILE_SAMPLES; i++) {
        uint64_t color = own_depths[i] >= depths[i] ? colors[i] : 0, blended = 0;
        uint32_t through = (uint32_t)(~color >> 48);
        for (int shift = 0; shift < 64; shift += 16) {
            uint32_t under = (uint32_t)(samples[i] >> shift & 0xffff) * through + 0x8000;
            uint32_t sum = (uint32_t)(color >> shift & 0xffff) + ((under + (under >> 16)) >> 16);
            blended |= (uint64_t)MIN(sum, 0xffff) << shift;
        }
        samples[i] = blended;
    }
}

void overlay_blend(Visibility *visibility, const TileJob *job, const VisibleLayer *layer,
                   const uint64_t *colors, uint64_t *samples)
{
    float *depths = visibility->nearest.depths;
    blend_colors(colors, layer->depths, depths, samples);
    bool writes_depth[1 + MAX_DEFERRED_RUNS] = { false }, has_any = false;
    for (uint32_t run = 0; run < job->tile->run_count; run++) {
        uint32_t flags = job_state(job, run)->flags;
        has_any |= writes_depth[1 + run] =
            flags & STATE_WRITES_DEPTH && !visibility_has_run(visibility, job, run);
    }
    for (size_t i = 0; has_any && i < TILE_SAMPLES; i++) {
        if (colors[i] && writes_depth[layer->ids[i] >> ID_TRIANGLE_BITS])
            depths[i] = MAX(depths[i], layer->depths[i]);
    }
}
