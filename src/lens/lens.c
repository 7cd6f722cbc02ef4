#include "geometry/outline.h"
#include "lens/slice.h"
#include "lens/wide.h"

Defocus lens_defocus(const Camera *camera, const Projection *projection)
{
    float strength = projection->focal * camera->aperture / 2;
    return (Defocus){ strength / camera->focus, strength / projection->nearest, projection->nearest,
                      (float)MAX(projection->size.width, projection->size.height) / 4 };
}

static void add_narrow_layers(Stack stacks[STACK_COUNT], const Sharp *sharp, Layers layers,
                              int left, int top)
{
    Cut cuts[MOST_CUTS];
    int count = list_cuts(layers, LAST_NARROW_LAYER, 0, cuts);
    if (count > 0 || stacks[STACK_GUESSES].scale)
        slice_load(sharp, left, top, layer_margin(count > 0 ? cuts[0].layer : 0));
    // Where the layers run on without a gap, as along a floor, there is no silhouette to see
    // behind.
    bool has_gap = (layers + (layers & -layers)) & layers;
    for (const Cut *cut = cuts; cut < cuts + count; cut++) {
        if (has_gap || !cut->is_guess)
            stacks_add(stacks, sharp->has_alpha, cut->layer, cut->is_guess,
                       slice_cut(sharp->has_alpha, cut->layer, cut->is_guess,
                                 layer_scale(cut->layer), layer_margin(cut->layer)));
    }
}

static void blur_block(const Sharp *sharp, const Survey *survey, const Wide *wide, int left,
                       int top, Size size, Pixel *pixels)
{
    static Stack stacks[STACK_COUNT];
    size_t stride = (size_t)sharp->color.width;
    Patch around = survey_around(survey, left, top);
    for (int kind = 0; kind < STACK_COUNT; kind++)
        stack_crop(&stacks[kind], &wide->stacks[kind], sharp->has_alpha, left, top);

    for (int kind = 0; kind < STACK_COUNT; kind++)
        around.is_plain =
            around.is_plain && stack_is_plain(&stacks[kind], sharp->has_alpha, around.color);
    if (around.is_plain) {
        for (int y = 0; y < size.height; y++)
            pixels_fill(pixels + (size_t)y * stride, (size_t)size.width, around.color);
        return;
    }
    add_narrow_layers(stacks, sharp, around.layers, left, top);
    if (stacks[STACK_GUESSES]
            .scale) // where this layer's BEHIND is 0, a pixel is of what the guesses are for
        stacks_fill_hidden(stacks, sharp->has_alpha, slice_cut(sharp->has_alpha, -3, false, 1, 1));
    stacks_print(stacks, sharp->has_alpha, size, pixels, stride);
}

// Widens the rows to take in all that their blur depends on, and returns the layers that may be
// there.
static Layers widen(const Pinhole *pinhole, int *top, int *bottom)
{
    const Defocus defocus = pinhole->defocus;
    float nearest[IMAGE_MAX_SIDE / TILE_SIDE];
    soup_nearest_distances(pinhole->soup, nearest);
    int first = *top, end = *bottom, height = pinhole->soup->projection.size.height;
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
    int height = pinhole->soup->projection.size.height, bottom = top + rows->height;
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

    for (int y = 0; y < rows->height; y += BLOCK_SIDE) {
        for (int x = 0; x < rows->width; x += BLOCK_SIDE)
            blur_block(
                &sharp, &survey, &wide, x, top + y,
                (Size){ MIN(BLOCK_SIDE, rows->width - x), MIN(BLOCK_SIDE, rows->height - y) },
                image_row(rows, y) + x);
    }
}
