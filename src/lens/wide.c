#include "lens/wide.h"

#include "lens/slice.h"

void wide_begin(Wide *wide, Layers possible, bool has_alpha, int width, int top, int bottom)
{
    wide->seen = 0;
    wide->count = list_cuts(possible, WIDE_LAYERS, wide->cuts);
    int grid = MAX(wide->count ? layer_scale(wide->cuts[0].layer) : 0, BLOCK_SIDE);
    for (Stack *stack = wide->stacks; stack < wide->stacks + STACK_COUNT; stack++) {
        stack->width = (width + grid - 1) / grid * grid;
        stack->top = top;
        stack->bottom = (bottom + BLOCK_SIDE - 1) / BLOCK_SIDE * BLOCK_SIDE;
        stack->scale = 0;
    }
    for (int i = 0; i < wide->count; i++) {
        int layer = wide->cuts[i].layer, scale = layer_scale(layer);
        planes_resize(&wide->texels[i], stack_size(wide->stacks, scale),
                      layer_margin(layer) / scale);
        planes_clear(&wide->texels[i], has_alpha);
    }
}

// A guess shows only within a blur's reach of what it is for, and is itself blurred.
static bool matters_to(Cut cut, const Survey *survey, Area block)
{
    if (cut.is_guess)
        return survey_near(survey, block, 2 * layer_margin(cut.layer)) & guess_owners(cut.layer);
    return survey_inside(survey, block) & layers_from(cut.layer);
}

static void add_block(Wide *wide, const Sharp *sharp, const Survey *survey, int left, int top)
{
    Area block = { left, top, { BLOCK_SIDE, BLOCK_SIDE } };
    Layers inside = survey_inside(survey, block);
    bool is_loaded = false;
    bool is_whole = left + BLOCK_SIDE <= sharp->color.width &&
                    top + BLOCK_SIDE <= sharp->top + sharp->color.height;
    for (int i = 0; i < wide->count; i++) {
        Cut cut = wide->cuts[i];
        const Planes *texels = &wide->texels[i];
        int scale = layer_scale(cut.layer), cut_scale = MIN(scale, BLOCK_SIDE),
            side = BLOCK_SIDE / cut_scale;
        int x = left / scale + texels->margin,
            y = top / scale - wide->stacks->top / scale + texels->margin;
        if (y + side <= 0 || y >= texels->size.height || !matters_to(cut, survey, block))
            continue;
        // Even a layer that the block has no part in must know that the block is behind it.
        if (!cut.is_guess && is_whole && !(inside & ~layers_from(cut.layer + 1))) {
            for (int row = MAX(y, 0); row < MIN(y + side, texels->size.height); row++) {
                for (int column = x; column < x + side; column++)
                    planes_row(texels, BEHIND, row)[column] += (float)(cut_scale * cut_scale);
            }
            continue;
        }
        if (!is_loaded)
            slice_load(sharp, block, 0);
        is_loaded = true;
        planes_add(slice_cut(sharp->has_alpha, cut.layer, cut.is_guess, cut_scale, 0),
                   sharp->has_alpha, texels, x, y);
    }
}

void wide_gather(Wide *wide, const Sharp *sharp, const Survey *survey)
{
    wide->seen |= survey->layers;
    for (int top = sharp->top; wide->count > 0 && top < sharp->top + sharp->color.height;
         top += BLOCK_SIDE) {
        for (int left = 0; left < sharp->color.width; left += BLOCK_SIDE)
            add_block(wide, sharp, survey, left, top);
    }
}

void wide_blur(Wide *wide, bool has_alpha)
{
    for (int i = 0; i < wide->count; i++) {
        Cut cut = wide->cuts[i];
        if (cut.is_guess || wide->seen & layer_bit(cut.layer))
            stacks_add(wide->stacks, has_alpha, cut.layer, cut.is_guess, &wide->texels[i]);
    }
    for (Stack *stack = wide->stacks; stack < wide->stacks + STACK_COUNT; stack++) {
        if (stack->scale)
            stack_enlarge(stack, has_alpha, WIDE_SCALE);
    }
}
