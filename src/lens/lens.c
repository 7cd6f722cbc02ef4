#include "lens/narrow.h"

Defocus lens_defocus(const Camera *camera, const Projection *projection)
{
    float strength = projection->focal * camera->aperture / 2;
    return (Defocus){ strength / camera->focus, strength / projection->nearest, projection->nearest,
                      (float)MAX(projection->size.width, projection->size.height) / 4 };
}

// Widens the rows to take in all that their blur depends on, and returns the layers that may be
// there.
static Layers widen(const Pinhole *pinhole, int *top, int *bottom)
{
    const Defocus defocus = pinhole->defocus;
    float nearest[IMAGE_MAX_SIDE / TILE_SIDE];
    raster_nearest_distances(pinhole->rasterizer, nearest);
    int first = *top, end = *bottom, height = raster_projection(pinhole->rasterizer)->size.height;
    int farthest_layer = inner_layer(spread_of(defocus, 0)) + 1, nearest_layer = 0;
    for (int y = 0; y < height; y += TILE_SIDE) {
        float spread = spread_of(defocus, defocus.nearest / nearest[y / TILE_SIDE]);
        int layer = spread < 0 ? inner_layer(1.01f * spread) + 1 : 0;
        int widest = MAX(MAX(layer, farthest_layer), LAST_NARROW_LAYER + 1),
            scale = layer_scale(widest);
        int from = first / scale * scale - layer_margin(widest);
        int to = (end + scale - 1) / scale * scale + layer_margin(widest);
        if (y + TILE_SIDE > from && y < to) {
            *top = MIN(*top, MAX(from, 0) / TILE_SIDE * TILE_SIDE);
            *bottom = MAX(*bottom, MIN((to + TILE_SIDE - 1) / TILE_SIDE * TILE_SIDE, height));
            nearest_layer = MIN(nearest_layer, -layer);
        }
    }
    return layers_from(nearest_layer) & ~layers_from(farthest_layer + 1);
}

static void gather_outside(Wide *wide, const Pinhole *pinhole, int top, int bottom)
{
    enum { ROWS_AT_ONCE = 4 * TILE_SIDE };
    static Survey survey;
    for (; top < bottom && wide->count > 0; top += ROWS_AT_ONCE) {
        Sharp sharp =
            pinhole->expose(pinhole->context, top, MIN(top + ROWS_AT_ONCE, bottom), false);
        survey_take(&survey, &sharp);
        wide_gather(wide, &sharp, &survey);
    }
}

void lens_blur(const Pinhole *pinhole, int top, Image *rows)
{
    static Survey survey;
    static Wide wide;
    int height = raster_projection(pinhole->rasterizer)->size.height, bottom = top + rows->height;
    int kept_top = MAX(top - TILE_SIDE, 0), kept_bottom = MIN(bottom + TILE_SIDE, height);
    int first = top, end = bottom;
    bool is_whole = kept_bottom - kept_top == height;
    if (!is_whole) {
        wide_begin(&wide, widen(pinhole, &first, &end), pinhole->has_alpha, rows->width, top,
                   bottom);
        gather_outside(&wide, pinhole, first, kept_top);
    }
    Sharp sharp = pinhole->expose(pinhole->context, kept_top, kept_bottom, true);
    survey_take(&survey, &sharp);
    if (is_whole)
        wide_begin(&wide, survey.layers, pinhole->has_alpha, rows->width, top, bottom);
    wide_gather(&wide, &sharp, &survey);
    gather_outside(&wide, pinhole, kept_bottom, end);
    wide_blur(&wide, pinhole->has_alpha);
    narrow_blur(&(Print){ &sharp, &survey, &wide, top, rows });
}
