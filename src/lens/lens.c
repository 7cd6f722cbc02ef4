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

// A layer, or the guess that it makes.
typedef struct {
    int layer;
    bool is_guess;
} Cut;

enum { MOST_CUTS = 3 * LAST_LAYER };

// Those that the layers from `widest` down to `narrowest` call for, in the order of their stacking.
static int list_cuts(Layers present, int widest, int narrowest, Cut cuts[MOST_CUTS])
{
    int count = 0;
    for (int layer = widest; layer >= narrowest; layer--) {
        if (present & layer_bit(layer))
            cuts[count++] = (Cut){ layer, false };
        if (layer > 0 && present & layer_bit(-layer))
            cuts[count++] = (Cut){ -layer, false };
        bool is_wanted =
            present & ~layers_from(-layer + 2) &&
            present & layers_from(guess_start(-layer)) & ~layers_from(guess_end(-layer));
        if (layer_guesses(-layer) && is_wanted)
            cuts[count++] = (Cut){ -layer, true };
    }
    return count;
}

// ---- The wide layers, for the whole picture ----

typedef struct {
    int top; // of their region, which lies on the grid of the coarsest
    int count;
    Cut cuts[MOST_CUTS];
    Planes texels[MOST_CUTS];
    Stack stacks[STACK_COUNT];
} Wide;

static void add_block(Wide *wide, const Sharp *sharp, Layers inside, int left, int top)
{
    bool is_loaded = false;
    bool is_whole = left + BLOCK_SIDE <= sharp->color.width &&
                    top + BLOCK_SIDE <= sharp->top + sharp->color.height;
    for (int i = 0; i < wide->count; i++) {
        Cut cut = wide->cuts[i];
        if (!cut.is_guess && !(inside & layers_from(cut.layer)))
            continue;
        int scale = layer_scale(cut.layer), margin = layer_margin(cut.layer),
            cut_scale = MIN(scale, BLOCK_SIDE);
        int x = (left + margin) / scale, y = (top - wide->top + margin) / scale;
        // Even a layer that the block has no part in must know that the block is behind it.
        if (!cut.is_guess && is_whole && !(inside & ~layers_from(cut.layer + 1))) {
            for (int at = 0, side = BLOCK_SIDE / cut_scale; at < side * side; at++)
                planes_row(&wide->texels[i], BEHIND, y + at / side)[x + at % side] +=
                    (float)(cut_scale * cut_scale);
            continue;
        }
        if (!is_loaded)
            slice_load(sharp, left, top, 0);
        is_loaded = true;
        planes_add(slice_cut(sharp->has_alpha, cut.layer, cut.is_guess, cut_scale, 0),
                   sharp->has_alpha, &wide->texels[i], x, y);
    }
}

static void blur_wide_layers(Wide *wide, const Sharp *sharp, const Survey *survey)
{
    wide->count = list_cuts(survey->layers, LAST_LAYER, LAST_NARROW_LAYER + 1, wide->cuts);
    int grid = MAX(wide->count ? layer_scale(wide->cuts[0].layer) : 0, BLOCK_SIDE);
    int bottom = sharp->top + sharp->color.height;
    wide->top = sharp->top / grid * grid;
    Size region = { (sharp->color.width + grid - 1) / grid * grid,
                    (bottom - wide->top + grid - 1) / grid * grid };
    for (int i = 0; i < wide->count; i++) {
        int scale = layer_scale(wide->cuts[i].layer);
        planes_resize(&wide->texels[i], (Size){ region.width / scale, region.height / scale },
                      layer_margin(wide->cuts[i].layer) / scale);
        planes_clear(&wide->texels[i], sharp->has_alpha);
    }
    for (int top = sharp->top; wide->count > 0 && top < bottom; top += BLOCK_SIDE) {
        for (int left = 0; left < sharp->color.width; left += BLOCK_SIDE)
            add_block(wide, sharp, survey_inside(survey, left, top), left, top);
    }
    for (Stack *stack = wide->stacks; stack < wide->stacks + STACK_COUNT; stack++) {
        stack->region = region;
        stack->scale = 0;
    }
    for (int i = 0; i < wide->count; i++)
        stacks_add(wide->stacks, sharp->has_alpha, wide->cuts[i].layer, wide->cuts[i].is_guess,
                   &wide->texels[i]);
    for (Stack *stack = wide->stacks; stack < wide->stacks + STACK_COUNT; stack++) {
        if (stack->scale)
            stack_enlarge(stack, sharp->has_alpha, WIDE_SCALE);
    }
}

// ---- The narrow layers, block by block ----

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
        stack_crop(&stacks[kind], &wide->stacks[kind], sharp->has_alpha, left, top - wide->top);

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
