#include "lens/narrow.h"

#include "lens/slice.h"

// Where the area's pixels go. Its last cells may reach past the frame.
static Pixel *pixels_of(const Print *print, Area area, Size *size)
{
    int row = area.top - print->top;
    *size = (Size){ MIN(area.size.width, print->rows->width - area.left),
                    MIN(area.size.height, print->rows->height - row) };
    return image_row(print->rows, row) + area.left;
}

// Where all that can reach an area is of one colour, blurring changes nothing.
static bool fill_if_plain(const Print *print, Area area)
{
    Patch around = survey_around(print->survey, area);
    for (const Stack *whole = print->wide->stacks; whole < print->wide->stacks + STACK_COUNT;
         whole++) {
        if (!around.is_plain || !stack_is_plain(whole, print->sharp->has_alpha, area, around.color))
            return false;
    }
    Size size;
    Pixel *pixels = pixels_of(print, area, &size);
    for (int y = 0; y < size.height; y++, pixels += print->rows->width)
        pixels_fill(pixels, (size_t)size.width, around.color);
    return true;
}

static void blur_area(const Print *print, Area area)
{
    static Stack stacks[STACK_COUNT];
    bool has_alpha = print->sharp->has_alpha;
    for (int kind = 0; kind < STACK_COUNT; kind++)
        stack_crop(&stacks[kind], &print->wide->stacks[kind], has_alpha, area);

    Cut cuts[MOST_CUTS];
    int count = list_cuts(survey_around(print->survey, area).layers, NARROW_LAYERS, cuts);
    if (count > 0 || stacks[STACK_GUESSES].scale)
        slice_load(print->sharp, area, layer_margin(count > 0 ? cuts[0].layer : 0));
    for (const Cut *cut = cuts; cut < cuts + count; cut++)
        stacks_add(stacks, has_alpha, cut->layer, cut->is_guess,
                   slice_cut(has_alpha, cut->layer, cut->is_guess, layer_scale(cut->layer),
                             layer_margin(cut->layer)));
    // Where this layer's BEHIND is 0, a pixel is of what the guesses are for.
    if (stacks[STACK_GUESSES].scale)
        stacks_fill_hidden(stacks, has_alpha, slice_cut(has_alpha, -3, false, 1, 1));

    Size size;
    Pixel *pixels = pixels_of(print, area, &size);
    stacks_print(stacks, has_alpha, size, pixels, (size_t)print->rows->width);
}

// Some of an area's rows or columns.
static Area strip_of(Area area, bool by_rows, int from, int to)
{
    return by_rows ? (Area){ area.left, area.top + from, { area.size.width, to - from } }
                   : (Area){ area.left + from, area.top, { to - from, area.size.height } };
}

// Fills the plain strips of an area, and hands on each stretch between them.
static void skip_plain_strips(const Print *print, Area area, bool by_rows,
                              void (*handle)(const Print *, Area))
{
    int length = by_rows ? area.size.height : area.size.width;
    for (int start = 0, end = 0; end <= length; end += CELL) {
        if (end < length && !fill_if_plain(print, strip_of(area, by_rows, end, end + CELL)))
            continue;
        if (end > start)
            handle(print, strip_of(area, by_rows, start, end));
        start = end + CELL;
    }
}

static void blur_busy_rows(const Print *print, Area area)
{
    skip_plain_strips(print, area, true, blur_area);
}

static int block_side(int pixels_left)
{
    return MIN((pixels_left + CELL - 1) / CELL * CELL, BLOCK_SIDE);
}

void narrow_blur(const Print *print)
{
    const Image *rows = print->rows;
    for (int y = 0; y < rows->height; y += BLOCK_SIDE) {
        for (int x = 0; x < rows->width; x += BLOCK_SIDE) {
            Area block = { x,
                           print->top + y,
                           { block_side(rows->width - x), block_side(rows->height - y) } };
            if (!fill_if_plain(print, block))
                skip_plain_strips(print, block, false, blur_busy_rows);
        }
    }
}
