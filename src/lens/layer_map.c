#include "lens/layer_map.h"

// For each column of some rows: the layers that it has on either side of the focus, and whether its
// colour ever differs from the first row's.
VECTORIZED static void scan_row(Defocus defocus, const float *depths, const Pixel *pixels,
                                const Pixel *first, size_t width, uint32_t *restrict behind,
                                uint32_t *restrict in_front, Pixel *restrict changes)
{
    for (size_t x = 0; x < width; x++) {
        float spread = spread_of(defocus, depths[x]);
        uint32_t pair = 3U << inner_layer(spread);
        behind[x] |= spread >= 0 ? pair : 0;
        in_front[x] |= spread < 0 ? pair : 0;
        changes[x] |= pixels[x] ^ first[x];
    }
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
    const Image image = buffer_image(&sharp->color), *color = &image;
    *map = (LayerMap){ sharp->color.rows.top, (color->width + CELL - 1) / CELL,
                       (color->height + CELL - 1) / CELL, .cells = map->cells };
    map->cells.count = 0;
    size_t width = (size_t)color->width;
    uint32_t *columns = g_new(uint32_t, 3 * width);
    for (int top = 0; top < color->height; top += CELL) {
        const Pixel *first = image_row(color, top);
        memset(columns, 0, 3 * width * sizeof *columns);
        for (int y = top; y < MIN(top + CELL, color->height); y++)
            scan_row(sharp->defocus, buffer_at(&sharp->depth, 0, map->top + y), image_row(color, y),
                     first, width, columns, columns + width, columns + 2 * width);
        for (size_t left = 0; left < width; left += CELL) {
            uint32_t behind = 0, in_front = 0, changes = 0;
            for (size_t x = left; x < MIN(left + CELL, width); x++) {
                behind |= columns[x];
                in_front |= columns[width + x];
                changes |= columns[2 * width + x] | (first[x] ^ first[left]);
            }
            array_push(&map->cells,
                       (Region){ layers_of(behind, in_front), first[left], changes == 0 });
            map->layers |= array_last(&map->cells)->layers;
        }
    }
    g_free(columns);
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
