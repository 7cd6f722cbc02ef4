#include "raster/clips.h"

enum { CELL_BYTES = TILE_SIDE * TILE_SIDE };

void clips_begin(Clips *clips, const Stream *stream)
{
    array_resize(&clips->rows, stream->view->pass.list->tables->clips.count);
    array_each (row, &clips->rows)
        row->row = -1;
    clips->cells.count = 0;
}

static int32_t cell_of(const Clips *clips, uint32_t clip, int column)
{
    if (!clip)
        return CLIP_INSIDE;
    const ClipRow *row = &clips->rows.items[clip - 1];
    uint32_t index = (uint32_t)(column - row->first_column);
    return index < row->cells.count ? clips->cells.items[row->cells.first + index] : CLIP_OUTSIDE;
}

// Gives the clip's own coverage of the tiles from `first_column` on, a column of pixels at a time.
static void draw_spans(Clips *clips, int first_column, size_t count, int top)
{
    array_resize(&clips->drawn, count * CELL_BYTES);
    memset(clips->drawn.items, 0, clips->drawn.count);
    array_each (span, &clips->coverage.spans) {
        size_t rows = (size_t)(64 - __builtin_clzll(span->seen));
        for (int x = span->left; x < span->right; x++)
            memcpy(clips->drawn.items + (size_t)(x - first_column * TILE_SIDE) * TILE_SIDE +
                       (span->top - top),
                   clips->levels.items + span->offset + (x - span->left) * span->stride, rows);
    }
}

static int32_t add_cell(Stream *stream, uint8_t *own, int32_t parent)
{
    if (parent == CLIP_OUTSIDE)
        return CLIP_OUTSIDE;
    bool is_hard = stream->view->pass.samples == 1;
    uint8_t any = 0, all = 255;
    for (int i = 0; i < CELL_BYTES; i++) {
        own[i] = is_hard ? (own[i] > 127) * 255 : own[i];
        any |= own[i];
        all &= own[i];
    }
    if (!any || all == 255)
        return any ? parent : CLIP_OUTSIDE;
    for (int i = 0; parent >= 0 && i < CELL_BYTES; i++)
        own[i] = (uint8_t)((own[i] * stream->masks.items[parent + i] + 127) / 255);
    array_append(&stream->masks, own, CELL_BYTES);
    return (int32_t)(stream->masks.count - CELL_BYTES);
}

// Its parent's row is there already.
static void find_row(Clips *clips, Stream *stream, uint32_t number, int row)
{
    const View *view = stream->view;
    const DrawTables *tables = view->pass.list->tables;
    const Clip *clip = &tables->clips.items[number - 1];
    Coverage *coverage = &clips->coverage;
    int top = row * TILE_SIDE;
    coverage_begin(coverage, view->pass.size, top, top + TILE_SIDE);
    coverage_add_contours(coverage, &view->projection, &tables->matrices.items[clip->matrix],
                          &tables->contours, clip->contours);
    clips->levels.count = 0;
    coverage_find_spans(coverage, top, clip->rule, &clips->levels);
    ClipRow found = { row, .cells = { (uint32_t)clips->cells.count, 0 } };
    if (coverage->spans.count > 0) {
        found.first_column = coverage->spans.items[0].left >> TILE_SHIFT;
        found.cells.count = (uint32_t)(((array_last(&coverage->spans)->right - 1) >> TILE_SHIFT) -
                                       found.first_column + 1);
        draw_spans(clips, found.first_column, found.cells.count, top);
    }
    for (uint32_t i = 0; i < found.cells.count; i++) {
        int32_t cell = add_cell(stream, clips->drawn.items + (size_t)i * CELL_BYTES,
                                cell_of(clips, clip->parent, found.first_column + (int)i));
        array_push(&clips->cells, cell);
    }
    clips->rows.items[number - 1] = found;
}

int32_t clips_find(Clips *clips, Stream *stream, uint32_t clip, int column, int row)
{
    const Clip *all = stream->view->pass.list->tables->clips.items;
    for (uint32_t at = clip; at && clips->rows.items[at - 1].row != row; at = all[at - 1].parent)
        array_push(&clips->chain, at);
    while (clips->chain.count > 0)
        find_row(clips, stream, clips->chain.items[--clips->chain.count], row);
    return cell_of(clips, clip, column);
}
