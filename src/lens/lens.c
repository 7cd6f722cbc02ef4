#include "lens/lens.h"

#include "lens/narrow.h"

struct LensBlur {
    LayerMap near_map, far_map;
    Wide wide;
    Narrow narrow;
};

LensBlur *lens_new()
{
    return g_new0(LensBlur, 1);
}

// Widens the rows to take in all that their blur depends on, and returns the layers that may be
// there.
static Layers widen(Defocus defocus, const float *nearest, int height, Rows *rows)
{
    const Rows wanted = *rows;
    int farthest_layer = inner_layer(spread_of(defocus, 0)) + 1, nearest_layer = 0;
    for (int y = 0; y < height; y += BLOCK_SIDE) {
        float spread = spread_of(defocus, defocus.nearest / nearest[y / BLOCK_SIDE]);
        int layer = spread < 0 ? inner_layer(1.01f * spread) + 1 : 0;
        int widest = MAX(MAX(layer, farthest_layer), LAST_NARROW_LAYER + 1),
            scale = layer_scale(widest);
        int from = wanted.top / scale * scale - layer_margin(widest);
        int to = (wanted.bottom + scale - 1) / scale * scale + layer_margin(widest);
        if (y + BLOCK_SIDE > from && y < to) {
            rows->top = MIN(rows->top, MAX(from, 0) / BLOCK_SIDE * BLOCK_SIDE);
            rows->bottom =
                MAX(rows->bottom, MIN((to + BLOCK_SIDE - 1) / BLOCK_SIDE * BLOCK_SIDE, height));
            nearest_layer = MIN(nearest_layer, -layer);
        }
    }
    return layers_from(nearest_layer) & ~layers_from(farthest_layer + 1);
}

Rows lens_begin(LensBlur *lens, const LensImage *near, const float *nearest, int height,
                const Buffer *result)
{
    Narrow *narrow = &lens->narrow;
    narrow->sharp = near;
    narrow->map = &lens->near_map;
    narrow->wide = &lens->wide;
    narrow->result = result;
    layer_map_fill(&lens->near_map, near);

    Rows rows = result->rows;
    Layers possible = rows_count(near->color.rows) == height
                          ? lens->near_map.layers
                          : widen(near->defocus, nearest, height, &rows);
    wide_begin(&lens->wide, possible, near->has_alpha, result->width, result->rows.top,
               result->rows.bottom);
    return lens->wide.count > 0 ? rows : result->rows;
}

void lens_gather(LensBlur *lens, const LensImage *piece)
{
    bool is_near = piece == lens->narrow.sharp;
    if (!is_near)
        layer_map_fill(&lens->far_map, piece);
    wide_gather(&lens->wide, piece, is_near ? &lens->near_map : &lens->far_map);
}

void lens_end(LensBlur *lens)
{
    wide_blur(&lens->wide, lens->narrow.sharp->has_alpha);
    narrow_blur(&lens->narrow);
}
