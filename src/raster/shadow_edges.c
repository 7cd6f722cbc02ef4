#include "raster/shadow_edges.h"

#include "image/buffer.h"

// On a texture, a step between two pixels is more often the texture's own.
static bool may_show_one(const TileJob *job, uint32_t run)
{
    const View *view = job->stream->view;
    const PipelineState *state = job_state(job, run);
    const Surface *surface = list_surface(view->pass.list, state->surface);
    return state->is_occluder && !(surface && surface->samplers.count > 0) &&
           lighting_casts_shadows(style_lighting(view->pass.list, view_style(view, state->style)));
}

static bool differ_much(Pixel a, Pixel b)
{
    enum { STEP = 24 };
    bool differs = false;
    for (int channel = 0; channel < 3; channel++)
        differs |= abs((int)pixel_channel(a, channel) - (int)pixel_channel(b, channel)) > STEP;
    return differs;
}

static void mark_pixel(const SampleLayout *layout, int x, int y, const uint32_t *ids,
                       uint32_t *edge_ids)
{
    for (int sample = 0; sample < 4; sample++)
        edge_ids[sample_at(layout, x, y, sample)] = ids[sample_at(layout, x, y, sample)];
}

bool shadow_edges_find(const TileJob *job, const TileSamples *samples, const uint32_t *ids,
                       uint32_t *edge_ids)
{
    const SampleLayout *layout = &samples->layout;
    bool is_shadowed[1 + MAX_DEFERRED_RUNS] = { false }, has_any = false, has_edges = false;
    for (uint32_t run = 0; run < MIN(job->tile->run_count, MAX_DEFERRED_RUNS); run++)
        has_any |= is_shadowed[1 + run] = may_show_one(job, run);
    if (!has_any || !layout->has_four)
        return false;
    Pixel colors[TILE_SAMPLES];
    pixels_convert(samples->format, samples->floats, TILE_SAMPLES, FORMAT_RGBA8, colors);
    memset(edge_ids, 0, TILE_SAMPLES * sizeof *edge_ids);
    for (int i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        int x = i % TILE_SIDE, y = i / TILE_SIDE;
        size_t here = sample_at(layout, x, y, 0);
        for (int down = 0; down < 2 && is_shadowed[ids[here] >> ID_TRIANGLE_BITS]; down++) {
            int next_x = MIN(x + !down, TILE_SIDE - 1), next_y = MIN(y + down, TILE_SIDE - 1);
            size_t next = sample_at(layout, next_x, next_y, 0);
            if (colors[here] == colors[next] || ids[here] != ids[next] ||
                !differ_much(colors[here], colors[next]))
                continue;
            mark_pixel(layout, x, y, ids, edge_ids);
            mark_pixel(layout, next_x, next_y, ids, edge_ids);
            has_edges = true;
        }
    }
    return has_edges;
}
