#include "geometry/bins.h"

// A triangle as three linear functions of the pixel position, all positive inside it. Their sum
// is 1 / view depth. This holds even for one that reaches behind the eye (Olano and Greer, 1997).
typedef struct {
    double x, y, constant;
} Plane;

typedef struct {
    Plane edges[3], closeness;
} Outline;

static Outline outline_of(const Soup *soup, const uint32_t corner[3])
{
    const Projection *projection = &soup->projection;
    double x[3], y[3], w[3];
    for (int i = 0; i < 3; i++) {
        FbVec3 at = soup->vertices.items[corner[i]].position;
        w[i] = projection_divisor(projection, -at.z);
        x[i] = projection->center_x * w[i] + (double)projection->focal * at.x;
        y[i] = projection->center_y * w[i] - (double)projection->focal * at.y;
    }
    Outline outline = { 0 };
    double determinant = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        outline.edges[i] = (Plane){ y[j] * w[k] - w[j] * y[k], w[j] * x[k] - x[j] * w[k],
                                    x[j] * y[k] - y[j] * x[k] };
        determinant += w[i] * outline.edges[i].constant;
    }
    double scale = determinant != 0 ? 1 / determinant : 0;
    for (int i = 0; i < 3; i++) {
        Plane *edge = &outline.edges[i], *all = &outline.closeness;
        *edge = (Plane){ edge->x * scale, edge->y * scale, edge->constant * scale };
        *all = (Plane){ all->x + edge->x, all->y + edge->y, all->constant + edge->constant };
    }
    return outline;
}

// The largest value over some tiles and a pixel around them; with a sign of -1, the smallest.
static double extreme(Plane plane, TileBox box, double sign)
{
    double x = sign * plane.x > 0 ? (box.right + 1) * TILE_SIDE + 1 : box.left * TILE_SIDE - 1;
    double y = sign * plane.y > 0 ? (box.bottom + 1) * TILE_SIDE + 1 : box.top * TILE_SIDE - 1;
    return plane.x * x + plane.y * y + plane.constant;
}

// With a sign of 1, whether it may touch the tile; with -1, whether it covers it all.
static bool reaches(const Outline *outline, int column, int row, double sign)
{
    TileBox tile = { (uint16_t)column, (uint16_t)row, (uint16_t)column, (uint16_t)row };
    return extreme(outline->edges[0], tile, sign) > 0 &&
           extreme(outline->edges[1], tile, sign) > 0 && extreme(outline->edges[2], tile, sign) > 0;
}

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
            if (large && !reaches(&outline, column, row, 1))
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

static bool is_edgeless(const Bins *bins, const Soup *soup, uint32_t triangle, int column, int row)
{
    const uint32_t *corner = bins->triangles.items[triangle].corner;
    const Projection *projection = &soup->projection;
    if (soup->paints.items[bins->paints.items[triangle]].flags & PAINT_TEXTURED)
        return false;
    Outline outline = outline_of(soup, corner);
    bool cut = false; // the near plane makes an edge too
    for (int i = 0; i < 3; i++)
        cut |= -soup->vertices.items[corner[i]].position.z < projection->nearest;
    TileBox tile = { (uint16_t)column, (uint16_t)row, (uint16_t)column, (uint16_t)row };
    if (cut && projection->perspective)
        cut = extreme(outline.closeness, tile, 1) * projection->nearest >= 1;
    return !cut && reaches(&outline, column, row, -1);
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
        tile.edgeless = end - first == 1 && is_edgeless(bins, soup, first, i % bins->columns,
                                                        bins->first_row + i / bins->columns);
        array_push(&bins->tiles, tile);
        first = end;
    }
}

void bins_free(Bins *bins)
{
    array_free(&bins->tiles);
    array_free(&bins->runs);
    array_free(&bins->triangles);
    array_free(&bins->paints);
    array_free(&bins->ends);
}

float soup_nearest_distance(const Soup *soup)
{
    float nearest = INFINITY;
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        array_each (triangle, &soup->layers[layer]) {
            float distance = INFINITY;
            for (int i = 0; i < 3; i++)
                distance = MIN(distance, -soup->vertices.items[triangle->corner[i]].position.z);
            if (distance >= nearest)
                continue;
            // A floor runs under the camera, but the part of it in the frame is farther off.
            Outline outline = outline_of(soup, triangle->corner);
            double closeness = extreme(outline.closeness, triangle->tiles, 1);
            if (closeness > 0)
                distance = MAX(distance, (float)(1 / closeness));
            nearest = MIN(nearest, MAX(distance, soup->projection.nearest));
        }
    }
    return nearest;
}
