#include "lens/wide.h"

void wide_begin(Wide *wide, Layers possible, bool has_alpha, int width, int top, int bottom)
{
    wide->seen = 0;
    wide->count = list_slices(possible, WIDE_LAYERS, wide->slices);
    int grid = MAX(wide->count ? layer_scale(wide->slices[0].layer) : 0, BLOCK_SIDE);
    for (Stack *stack = wide->stacks; stack < wide->stacks + STACK_COUNT; stack++) {
        stack->width = (width + grid - 1) / grid * grid;
        stack->top = top;
        stack->bottom = (bottom + BLOCK_SIDE - 1) / BLOCK_SIDE * BLOCK_SIDE;
        stack->scale = 0;
    }
    for (int i = 0; i < wide->count; i++) {
        int layer = wide->slices[i].layer, scale = layer_scale(layer);
        planes_resize(&wide->texels[i], stack_size(wide->stacks, scale),
                      layer_margin(layer) / scale);
        planes_clear(&wide->texels[i], has_alpha);
    }
}

// An infill shows only within a blur's reach of what it is for, and is itself blurred.
static bool matters_to(Slice slice, const LayerMap *map, Area block)
{
    if (slice.is_infill)
        return layer_map_near(map, block, 2 * layer_margin(slice.layer)) &
               infill_owners(slice.layer);
    return layer_map_inside(map, block) & layers_from(slice.layer);
}

static void add_block(Wide *wide, const LensImage *sharp, const LayerMap *map, int left, int top)
{
    Area block = { left, top, { BLOCK_SIDE, BLOCK_SIDE } };
    Layers inside = layer_map_inside(map, block);
    bool is_loaded = false;
    bool is_whole =
        left + BLOCK_SIDE <= sharp->color.width && top + BLOCK_SIDE <= sharp->color.rows.bottom;
    for (int i = 0; i < wide->count; i++) {
        Slice slice = wide->slices[i];
        const Planes *texels = &wide->texels[i];
        int scale = layer_scale(slice.layer), slice_scale = MIN(scale, BLOCK_SIDE),
            side = BLOCK_SIDE / slice_scale;
        int x = left / scale + texels->margin,
            y = top / scale - wide->stacks->top / scale + texels->margin;
        if (y + side <= 0 || y >= texels->size.height || !matters_to(slice, map, block))
            continue;
        // Even a layer that the block has no part in must know that the block is behind it.
        if (!slice.is_infill && is_whole && !(inside & ~layers_from(slice.layer + 1))) {
            for (int row = MAX(y, 0); row < MIN(y + side, texels->size.height); row++) {
                for (int column = x; column < x + side; column++)
                    planes_row(texels, BEHIND, row)[column] += (float)(slice_scale * slice_scale);
            }
            continue;
        }
        if (!is_loaded)
            slice_load(&wide->slicer, sharp, block, 0);
        is_loaded = true;
        planes_add(slice_cut(&wide->slicer, sharp->has_alpha, slice, slice_scale, 0),
                   sharp->has_alpha, texels, x, y);
    }
}

void wide_gather(Wide *wide, const LensImage *sharp, const LayerMap *map)
{
    wide->seen |= map->layers;
    for (int top = sharp->color.rows.top; wide->count > 0 && top < sharp->color.rows.bottom;
         top += BLOCK_SIDE) {
        for (int left = 0; left < sharp->color.width; left += BLOCK_SIDE)
            add_block(wide, sharp, map, left, top);
    }
}

void wide_blur(Wide *wide, bool has_alpha)
{
    for (int i = 0; i < wide->count; i++) {
        Slice slice = wide->slices[i];
        if (slice.is_infill || wide->seen & layer_bit(slice.layer))
            stacks_add(wide->stacks, has_alpha, slice, &wide->texels[i]);
    }
    for (Stack *stack = wide->stacks; stack < wide->stacks + STACK_COUNT; stack++) {
        if (stack->scale)
            stack_enlarge(stack, has_alpha, WIDE_SCALE);
    }
}
