#include "raster/pattern.h"

#include "raster/outline.h"

// A texture has edges of its own, and so has a spot light at its rim.
static bool paint_is_smooth(const Soup *soup, Paint paint)
{
    if (paint.flags & PAINT_TEXTURED)
        return false;
    if (!(paint.flags & PAINT_LIT_PIXELS))
        return true;
    const Lighting *lighting = style_lighting(soup->list, &soup->list->styles.items[paint.style]);
    for (uint32_t i = 0; i < lighting->lamp_count; i++) {
        if (lighting->lamps[i].rim_cosine > -1)
            return false;
    }
    return true;
}

// One triangle may be far too large for floats on the screen, or be cut by the near plane.
static bool covers_tile(const Soup *soup, const Triangle *triangle, TileBox tile)
{
    const Projection *projection = &soup->projection;
    Outline outline = outline_of(soup, triangle->corner);
    bool cut = false;
    for (int i = 0; i < 3; i++)
        cut |= -soup->vertices.items[triangle->corner[i]].position.z < projection->nearest;
    if (cut && projection->perspective)
        cut = plane_extreme(outline.closeness, tile, 1) * projection->nearest >= 1;
    return !cut && outline_reaches(&outline, tile, -1);
}

// In pixels from the tile's centre.
typedef struct {
    float x, y;
} Point;

static Point place(const Projection *projection, FbVec3 view, TileBox tile)
{
    FbVec3 screen = projection_to_screen(projection, view);
    return (Point){ screen.x - ((float)tile.left + 0.5f) * TILE_SIDE,
                    screen.y - ((float)tile.top + 0.5f) * TILE_SIDE };
}

// False if the near plane cuts the triangle.
static bool place_corners(const Soup *soup, const Triangle *triangle, TileBox tile, Point at[3])
{
    for (int i = 0; i < 3; i++) {
        FbVec3 view = soup->vertices.items[triangle->corner[i]].position;
        if (-view.z < soup->projection.nearest)
            return false;
        at[i] = place(&soup->projection, view, tile);
    }
    return true;
}

// Where an edge ends, or first meets the near plane. A ground's horizon is often such an edge.
static Point place_end(const Projection *projection, FbVec3 end, FbVec3 other, TileBox tile)
{
    if (-end.z < projection->nearest)
        end = projection_crossing(projection, other, end).view;
    return place(projection, end, tile);
}

// The same answer whichever way round the ends are given.
static bool may_touch_tile(Point a, Point b)
{
    const float reach = TILE_SIDE / 2.0f - 0.25f; // to its outermost samples
    return MIN(a.x, b.x) < reach && MAX(a.x, b.x) > -reach && MIN(a.y, b.y) < reach &&
           MAX(a.y, b.y) > -reach &&
           fabsf(a.x * b.y - a.y * b.x) <= reach * (fabsf(a.x - b.x) + fabsf(a.y - b.y));
}

static uint64_t edge_key(uint32_t from, uint32_t to)
{
    uint64_t key = ((uint64_t)from << 32 | to) * 0x9e3779b97f4a7c15;
    return (key ^ key >> 29) * 0xbf58476d1ce4e5b9;
}

// The triangles make one sheet if all face one way, each edge in the tile is walked once in each
// direction, and a point lies in just one. Sharing vertices, they share colours and normals too.
static bool is_one_sheet(const Soup *soup, const Triangle *triangles, uint32_t count, TileBox tile)
{
    const Point probe = { 0.2718f, 0.3141f }; // off any regular grid
    uint64_t unmatched = 0;
    int layers = 0;
    float facing = 0;
    for (const Triangle *triangle = triangles; triangle < triangles + count; triangle++) {
        Point at[3];
        if (!place_corners(soup, triangle, tile, at))
            return false;
        float area =
            (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
        bool holds_probe = true;
        for (int i = 0; i < 3; i++) {
            Point a = at[i], b = at[(i + 1) % 3], along = { b.x - a.x, b.y - a.y };
            // Across a triangle thinner than a pixel, colour may change as abruptly as at an edge.
            if (!(area * area > along.x * along.x + along.y * along.y) || area * facing < 0)
                return false;
            holds_probe &= area * (along.x * (probe.y - a.y) - along.y * (probe.x - a.x)) > 0;
            uint32_t from = triangle->corner[i], to = triangle->corner[(i + 1) % 3];
            if (may_touch_tile(a, b))
                unmatched += edge_key(from, to) - edge_key(to, from);
        }
        facing = area;
        layers += holds_probe;
    }
    return unmatched == 0 && layers == 1;
}

static Pattern pattern_for_edges(const Soup *soup, const Triangle *triangles, uint32_t count,
                                 TileBox tile)
{
    enum { STEEP = 8, LONG = 6, MOST_JUDGED = 64 };
    float upright = 0, level = 0, all = 0; // lengths of edge, by how much they show
    for (uint32_t index = 0; index < count; index += (count - 1) / MOST_JUDGED + 1) {
        const uint32_t *corner = triangles[index].corner;
        for (int i = 0; i < 3; i++) {
            const SoupVertex *from = &soup->vertices.items[corner[i]];
            const SoupVertex *to = &soup->vertices.items[corner[(i + 1) % 3]];
            if (-MIN(from->position.z, to->position.z) < soup->projection.nearest)
                continue;
            Point a = place_end(&soup->projection, from->position, to->position, tile);
            Point b = place_end(&soup->projection, to->position, from->position, tile);
            float width = fabsf(b.x - a.x), height = fabsf(b.y - a.y);
            float length = may_touch_tile(a, b) ? MIN(MAX(width, height), TILE_SIDE) : 0;
            float weight = length * (float)pixel_alpha(MIN(from->color, to->color));
            upright += length > LONG && height > STEEP * width ? weight : 0;
            level += length > LONG && width > STEEP * height ? weight : 0;
            all += weight;
        }
    }
    float most = MAX(upright, level), least = MIN(upright, level);
    if (3 * most <= all && 6 * least <= all)
        return PATTERN_GRID;
    if (40 * least > all) // one level edge among many upright ones is enough to show
        return PATTERN_ROTATED;
    return upright >= level ? PATTERN_SLID_ROWS : PATTERN_SLID_COLUMNS;
}

Pattern pattern_for_tile(const Soup *soup, const Triangle *triangles, uint32_t count,
                         const Paint *only_paint, TileBox tile)
{
    if (soup->projection.samples != 4 || soup->projection.grid != 2)
        return PATTERN_GRID; // several passes make a pattern of their own
    if (only_paint && paint_is_smooth(soup, *only_paint) &&
        (count == 1 ? covers_tile(soup, triangles, tile)
                    : is_one_sheet(soup, triangles, count, tile)))
        return PATTERN_CENTERS;
    return pattern_for_edges(soup, triangles, count, tile);
}
