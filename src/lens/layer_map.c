#include "lens/layer_map.h"

// Adds, for each column, the layers that a row has on either side of the focus.
VECTORIZED static void scan_depths(Defocus defocus, const float *depths, size_t width,
                                   uint32_t *restrict behind, uint32_t *restrict in_front)
{
    for (size_t x = 0; x < width; x++) {
        float spread = spread_of(defocus, depths[x]);
        uint32_t pair = 3U << inner_layer(spread);
        behind[x] |= spread >= 0 ? pair : 0;
        in_front[x] |= spread < 0 ? pair : 0;
    }
}

// Adds, for each word of a row, the bits in which it differs from the first row's.
VECTORIZED static void scan_colors(const uint32_t *row, const uint32_t *first, size_t words,
                                   uint32_t *restrict changes)
{
    for (size_t i = 0; i < words; i++)
        changes[i] |= row[i] ^ first[i];
}

static Layers layers_of(uint32_t behind, uint32_t in_front)
{
    Layers layers = (Layers)behind << LAST_LAYER;
    for (; in_front; in_front &= in_front - 1)
        layers |= layer_bit(-__builtin_ctz(in_front));
    return layers;
}

void layer_map_fill(LayerMap *map, const LensImage *sharp)
{
    const Buffer *color = &sharp->color;
    *map = (LayerMap){ color->rows.top, (color->width + CELL - 1) / CELL,
                       (rows_count(color->rows) + CELL - 1) / CELL, .cells = map->cells };
    map->cells.count = 0;
    size_t width = (size_t)color->width, words = format_bytes(color->format) / sizeof(uint32_t);
    uint32_t *behind = g_new(uint32_t, (2 + words) * width), *in_front = behind + width,
             *changes = in_front + width;
    for (int top = color->rows.top; top < color->rows.bottom; top += CELL) {
        const uint32_t *first = buffer_at(color, 0, top);
        memset(behind, 0, (2 + words) * width * sizeof *behind);
        for (int y = top; y < MIN(top + CELL, color->rows.bottom); y++) {
            scan_depths(sharp->defocus, buffer_at(&sharp->depth, 0, y), width, behind, in_front);
            scan_colors(buffer_at(color, 0, y), first, words * width, changes);
        }
        for (size_t left = 0; left < width; left += CELL) {
            size_t right = MIN(left + CELL, width);
            uint32_t all_behind = 0, all_in_front = 0, any_change = 0;
            for (size_t x = left; x < right; x++) {
                all_behind |= behind[x];
                all_in_front |= in_front[x];
            }
            for (size_t i = words * left; i < words * right; i++)
                any_change |= changes[i];
            for (size_t i = words * (left + 1); i < words * right; i++)
                any_change |= first[i] ^ first[i - words];
            Region cell = { layers_of(all_behind, all_in_front), .is_plain = any_change == 0 };
            memcpy(&cell.color, first + words * left, words * sizeof *first);
            array_push(&map->cells, cell);
            map->layers |= cell.layers;
        }
    }
    g_free(behind);
}

static Region gather(const LayerMap *map, Area area, int border)
{
    int left = area.left / CELL, top = (area.top - map->top) / CELL;
    int right = MIN(left + area.size.width / CELL + border, map->columns);
    int bottom = MIN(top + area.size.height / CELL + border, map->rows);
    Region all = map->cells.items[top * map->columns + left];
    for (int row = MAX(top - border, 0); row < bottom; row++) {
        for (int column = MAX(left - border, 0); column < right; column++) {
            const Region *cell = &map->cells.items[row * map->columns + column];
            all.is_plain &= cell->is_plain && cell->color == all.color;
            all.layers |= cell->layers;
        }
    }
    return all;
}

Layers layer_map_inside(const LayerMap *map, Area area)
{
    return gather(map, area, 0).layers;
}

Layers layer_map_near(const LayerMap *map, Area area, int distance)
{
    bool is_known = distance <= 2 * BLOCK_SIDE && // looking farther would cost more than it saves
                    MAX(area.top - distance, 0) >= map->top &&
                    area.top + area.size.height + distance <= map->top + map->rows * CELL;
    return is_known ? gather(map, area, (distance + CELL - 1) / CELL).layers : ~(Layers)0;
}

Region layer_map_around(const LayerMap *map, Area area)
{
    return gather(map, area, 1);
}
