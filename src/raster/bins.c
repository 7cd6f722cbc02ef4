#include "raster/bins.h"

#include "raster/outline.h"

// Counts the triangle in each of its tiles or, once there is room, places it there.
static inline void deal(Bins *bins, const Soup *soup, const SoupTriangle *triangle, bool placing)
{
    TileBox box = triangle->tiles;
    int top = MAX(box.top, bins->first_row);
    int bottom = MIN(box.bottom, bins->first_row + bins->rows - 1);
    bool large = box.right - box.left + box.bottom - box.top > 2 && top <= bottom;
    Outline outline;
    if (large)
        outline = outline_of(soup, triangle->corner);
    for (int row = top; row <= bottom; row++) {
        uint32_t *ends = bins->ends.items + (size_t)(row - bins->first_row) * (size_t)bins->columns;
        for (int column = box.left; column <= box.right; column++) {
            if (large && !outline_reaches(&outline, one_tile(column, row), 1))
                continue;
            uint32_t place = ends[column]++;
            if (placing) {
                memcpy(bins->triangles.items[place].corner, triangle->corner, sizeof(Triangle));
                bins->paints.items[place] = triangle->paint;
            }
        }
    }
}

static inline void deal_all(Bins *bins, const Soup *soup, bool placing)
{
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        array_each (triangle, &soup->layers[layer])
            deal(bins, soup, triangle, placing);
    }
}

static Tile gather_runs(Bins *bins, const Soup *soup, uint32_t first, uint32_t end)
{
    Tile tile = { .first_run = (uint32_t)bins->runs.count };
    const Paint *paints = soup->paints.items;
    for (uint32_t i = first, last = 0; i < end; i++) {
        uint32_t paint = bins->paints.items[i];
        if (i == first || (paint != last && !paint_equal(paints[paint], paints[last]))) {
            array_push(&bins->runs, (Run){ paint, i, 0 });
            tile.run_count++;
            tile.has_coats |= paints[paint].coat != 0;
        }
        array_last(&bins->runs)->count++;
        last = paint;
    }
    return tile;
}

void bins_fill(Bins *bins, const Soup *soup, int top, int bottom)
{
    enum { MAX_PLACES = 1 << 28 };
    bins->columns = (soup->projection.size.width + TILE_SIDE - 1) >> TILE_SHIFT;
    bins->first_row = top >> TILE_SHIFT;
    bins->rows = ((bottom + TILE_SIDE - 1) >> TILE_SHIFT) - bins->first_row;
    array_resize(&bins->ends, (size_t)bins->columns * (size_t)bins->rows);
    memset(bins->ends.items, 0, array_bytes(&bins->ends));
    deal_all(bins, soup, false);

    size_t total = 0;
    array_each (end, &bins->ends) {
        size_t count = *end;
        *end = (uint32_t)total;
        total += count;
    }
    if (total > MAX_PLACES)
        die("the frame's triangles touch tiles more than the limit of %d times", MAX_PLACES);
    array_resize(&bins->triangles, total);
    array_resize(&bins->paints, total);
    deal_all(bins, soup, true);

    bins->tiles.count = bins->runs.count = 0;
    uint32_t first = 0;
    for (int i = 0; i < bins->columns * bins->rows; i++) {
        uint32_t end = bins->ends.items[i];
        Tile tile = gather_runs(bins, soup, first, end);
        const Paint *only_paint =
            tile.run_count == 1 ? &soup->paints.items[bins->paints.items[first]] : NULL;
        if (end > first)
            tile.pattern =
                pattern_for_tile(soup, bins->triangles.items + first, end - first, only_paint,
                                 one_tile(i % bins->columns, bins->first_row + i / bins->columns));
        array_push(&bins->tiles, tile);
        first = end;
    }
}
