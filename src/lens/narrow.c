#include "lens/narrow.h"

#include "image/transfer.h"

// An area's last cells may reach past the frame.
static Area visible_part(const Narrow *narrow, Area area)
{
    area.size = (Size){ MIN(area.size.width, narrow->result->width - area.left),
                        MIN(area.size.height, narrow->result->rows.bottom - area.top) };
    return area;
}

// Where all that can reach an area is of one colour, blurring changes nothing.
static bool fill_if_plain(Narrow *narrow, Area area)
{
    Region around = layer_map_around(narrow->map, area);
    if (!around.is_plain)
        return false;
    PixelFormat format = narrow->result->format;
    float light[4];
    pixels_convert(format, &around.color, 1, FORMAT_RGBA32F, light);
    pixels_decode(light, 1);
    for (int kind = 0; kind < STACK_COUNT; kind++) {
        if (!stack_is_plain(&narrow->wide->stacks[kind], narrow->sharp->has_alpha, area, light))
            return false;
    }
    area = visible_part(narrow, area);
    for (int y = area.top; y < area.top + area.size.height; y++)
        pixels_repeat(format, &around.color, (size_t)area.size.width,
                      buffer_at(narrow->result, area.left, y));
    return true;
}

static void blur_area(Narrow *narrow, Area area)
{
    Stack *stacks = narrow->stacks;
    Slicer *slicer = &narrow->slicer;
    bool has_alpha = narrow->sharp->has_alpha;
    for (int kind = 0; kind < STACK_COUNT; kind++)
        stack_crop(&stacks[kind], &narrow->wide->stacks[kind], has_alpha, area);

    Slice slices[MAX_SLICES];
    int count = list_slices(layer_map_around(narrow->map, area).layers, NARROW_LAYERS, slices);
    if (count > 0 || stacks[STACK_INFILL].scale)
        slice_load(slicer, narrow->sharp, area, layer_margin(count > 0 ? slices[0].layer : 0));
    for (const Slice *slice = slices; slice < slices + count; slice++)
        stacks_add(stacks, has_alpha, *slice,
                   slice_cut(slicer, has_alpha, *slice, layer_scale(slice->layer),
                             layer_margin(slice->layer)));
    // Where this layer's BEHIND is 0, a pixel is of what the infills are for.
    if (stacks[STACK_INFILL].scale)
        stacks_fill_hidden(stacks, has_alpha,
                           slice_cut(slicer, has_alpha, (Slice){ -3, false }, 1, 1));

    stacks_write(stacks, has_alpha, visible_part(narrow, area), narrow->result);
}

// Some of an area's rows or columns.
static Area strip_of(Area area, bool by_rows, int from, int to)
{
    return by_rows ? (Area){ area.left, area.top + from, { area.size.width, to - from } }
                   : (Area){ area.left + from, area.top, { to - from, area.size.height } };
}

// Fills the plain strips of an area, and hands on each stretch between them.
static void skip_plain_strips(Narrow *narrow, Area area, bool by_rows,
                              void (*handle)(Narrow *, Area))
{
    int length = by_rows ? area.size.height : area.size.width;
    for (int start = 0, end = 0; end <= length; end += CELL) {
        if (end < length && !fill_if_plain(narrow, strip_of(area, by_rows, end, end + CELL)))
            continue;
        if (end > start)
            handle(narrow, strip_of(area, by_rows, start, end));
        start = end + CELL;
    }
}

static void blur_busy_rows(Narrow *narrow, Area area)
{
    skip_plain_strips(narrow, area, true, blur_area);
}

static int block_side(int pixels_left)
{
    return MIN((pixels_left + CELL - 1) / CELL * CELL, BLOCK_SIDE);
}

void narrow_blur(Narrow *narrow)
{
    const Buffer *result = narrow->result;
    for (int y = result->rows.top; y < result->rows.bottom; y += BLOCK_SIDE) {
        for (int x = 0; x < result->width; x += BLOCK_SIDE) {
            Area block = { x,
                           y,
                           { block_side(result->width - x), block_side(result->rows.bottom - y) } };
            if (!fill_if_plain(narrow, block))
                skip_plain_strips(narrow, block, false, blur_busy_rows);
        }
    }
}
