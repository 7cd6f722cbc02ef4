#include "geometry/outline.h"
#include "lens/slice.h"
#include "lens/stack.h"
#include "lens/survey.h"

Defocus lens_defocus(const Camera *camera, const Projection *projection)
{
    float strength = projection->focal * camera->aperture / 2;
    return (Defocus){ strength / camera->focus, strength / projection->nearest, projection->nearest,
                      (float)MAX(projection->size.width, projection->size.height) / 4 };
}

void lens_widen(Defocus defocus, const Soup *soup, int *top, int *bottom)
{
    float nearest[IMAGE_MAX_SIDE / TILE_SIDE];
    soup_nearest_distances(soup, nearest);
    int first = *top, end = *bottom;
    for (int y = 0; y < soup->projection.size.height; y += TILE_SIDE) {
        float spread = MAX(spread_of(defocus, 0),
                           -spread_of(defocus, defocus.nearest / nearest[y / TILE_SIDE]));
        int widest = MAX(inner_layer(1.01f * spread) + 1, LAST_NARROW_LAYER + 1),
            scale = layer_scale(widest);
        int from = first / scale * scale - layer_margin(widest);
        int to = (end + scale - 1) / scale * scale + layer_margin(widest);
        if (y + TILE_SIDE > from && y < to) {
            *top = MIN(*top, from);
            *bottom = MAX(*bottom, to);
        }
    }
}

// ---- The wide layers, for the whole picture ----

typedef struct {
    int top; // of their region, which lies on the grid of the coarsest
    Planes texels[2 * LAST_LAYER + 1];
    Stack back, front;
} Wide;

static bool is_wide(Layers layers, int layer)
{
    return abs(layer) > LAST_NARROW_LAYER && layers & layer_bit(layer);
}

static void add_block(Wide *wide, const Sharp *sharp, Layers all, Layers inside, int left, int top)
{
    bool is_loaded = false;
    for (int layer = -LAST_LAYER; layer <= 63 - __builtin_clzll(inside) - LAST_LAYER; layer++) {
        if (!is_wide(all, layer))
            continue;
        // Even a layer that it has no part in must know how much of the block is behind it.
        int scale = layer_scale(layer), margin = layer_margin(layer),
            cut_scale = MIN(scale, BLOCK_SIDE);
        Planes *texels = &wide->texels[layer + LAST_LAYER];
        int x = (left + margin) / scale, y = (top - wide->top + margin) / scale;
        bool is_whole = left + BLOCK_SIDE <= sharp->color.width &&
                        top + BLOCK_SIDE <= sharp->top + sharp->color.height;
        if (is_whole && !(inside & (2 * layer_bit(layer) - 1))) {
            for (int i = 0, side = BLOCK_SIDE / cut_scale; i < side * side; i++)
                planes_row(texels, BEHIND, y + i / side)[x + i % side] +=
                    (float)(cut_scale * cut_scale);
            continue;
        }
        if (!is_loaded)
            slice_load(sharp, left, top, 0);
        is_loaded = true;
        planes_add(slice_cut(sharp->has_alpha, layer, cut_scale, 0), sharp->has_alpha, texels, x,
                   y);
    }
}

static void blur_wide_layers(Wide *wide, const Sharp *sharp, const Survey *survey)
{
    wide->back.scale = wide->front.scale = 0;
    int grid = 0, bottom = sharp->top + sharp->color.height;
    for (int layer = -LAST_LAYER; layer <= LAST_LAYER; layer++)
        grid =
            is_wide(survey->layers, layer) ? MAX(grid, MAX(layer_scale(layer), BLOCK_SIDE)) : grid;
    if (grid == 0)
        return;
    wide->top = sharp->top / grid * grid;
    Size region = { (sharp->color.width + grid - 1) / grid * grid,
                    (bottom - wide->top + grid - 1) / grid * grid };
    wide->back.region = wide->front.region = region;
    for (int layer = -LAST_LAYER; layer <= LAST_LAYER; layer++) {
        if (!is_wide(survey->layers, layer))
            continue;
        int scale = layer_scale(layer);
        Planes *texels = &wide->texels[layer + LAST_LAYER];
        planes_resize(texels, (Size){ region.width / scale, region.height / scale },
                      layer_margin(layer) / scale);
        planes_clear(texels, sharp->has_alpha);
    }
    for (int top = sharp->top; top < bottom; top += BLOCK_SIDE) {
        for (int left = 0; left < sharp->color.width; left += BLOCK_SIDE)
            add_block(wide, sharp, survey->layers, survey_inside(survey, left, top), left, top);
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        Stack *stack = sign > 0 ? &wide->back : &wide->front;
        for (int layer = sign * LAST_LAYER; abs(layer) > LAST_NARROW_LAYER; layer -= sign) {
            if (is_wide(survey->layers, layer))
                stack_add(stack, sharp->has_alpha, layer, &wide->texels[layer + LAST_LAYER]);
        }
        if (stack->scale)
            stack_enlarge(stack, sharp->has_alpha, WIDE_SCALE);
    }
}

// ---- The narrow layers, block by block ----

static void add_narrow_layers(Stack *front, Stack *back, const Sharp *sharp, Layers layers,
                              int left, int top)
{
    int margin = 0;
    for (int layer = -LAST_NARROW_LAYER; layer <= LAST_NARROW_LAYER; layer++)
        margin = layers & layer_bit(layer) ? MAX(margin, layer_margin(layer)) : margin;
    slice_load(sharp, left, top, margin);
    for (int steps = LAST_NARROW_LAYER; steps >= 0; steps--) {
        for (int layer = steps; layer >= -steps; layer -= MAX(2 * steps, 1)) {
            if (layers & layer_bit(layer))
                stack_add(
                    layer >= 0 ? back : front, sharp->has_alpha, layer,
                    slice_cut(sharp->has_alpha, layer, layer_scale(layer), layer_margin(layer)));
        }
    }
}

static void blur_block(const Sharp *sharp, const Survey *survey, const Wide *wide, int left,
                       int top, Size size, Pixel *pixels)
{
    static Stack front, back;
    size_t stride = (size_t)sharp->color.width;
    Patch around = survey_around(survey, left, top);
    stack_crop(&front, &wide->front, sharp->has_alpha, left, top - wide->top);
    stack_crop(&back, &wide->back, sharp->has_alpha, left, top - wide->top);
    if (around.is_plain && stack_is_plain(&front, sharp->has_alpha, around.color) &&
        stack_is_plain(&back, sharp->has_alpha, around.color)) {
        for (int y = 0; y < size.height; y++)
            pixels_fill(pixels + (size_t)y * stride, (size_t)size.width, around.color);
        return;
    }
    if (around.layers)
        add_narrow_layers(&front, &back, sharp, around.layers, left, top);
    stack_print(&front, &back, sharp->has_alpha, size, pixels, stride);
}

void lens_blur(const Sharp *sharp, int top, Image *rows)
{
    static Survey survey;
    static Wide wide;
    survey_take(&survey, sharp);
    blur_wide_layers(&wide, sharp, &survey);
    for (int y = 0; y < rows->height; y += BLOCK_SIDE) {
        for (int x = 0; x < rows->width; x += BLOCK_SIDE)
            blur_block(
                sharp, &survey, &wide, x, top + y,
                (Size){ MIN(BLOCK_SIDE, rows->width - x), MIN(BLOCK_SIDE, rows->height - y) },
                image_row(rows, y) + x);
    }
}
