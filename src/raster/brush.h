// What faces and strokes share while they add one item's triangles to the soup.
#pragma once

#include "canvas/store.h"
#include "raster/soup.h"

// An item, ready to be turned into triangles.
typedef struct {
    const Item *item;
    const Style *style;
    const MeshTraits *traits;
    Mesh mesh;
    mat4s model_view;
    Bounds bounds;
    const FbVec3 *positions; // of the mesh's vertices, in view space
} Subject;

typedef struct {
    Soup *soup;
    SoupTriangles *layer;
    uint32_t paint;
} Brush;

// Picks the layer, and the blending and depth flags that the frame's order calls for.
Brush brush_make(Soup *soup, const Subject *subject, Paint paint, Layer layer);

void faces_add(Soup *soup, const Subject *subject);
void strokes_add(Soup *soup, const Subject *subject);

// A position among the samples, in 256ths of their spacing.
typedef struct {
    int32_t x, y;
} Spot;

enum { SPOT_SHIFT = 8, SPOT_LIMIT = 1 << 29 };

static inline Spot spot_at(const Projection *projection, float x, float y)
{
    float scale = (float)(projection->grid << SPOT_SHIFT);
    return (Spot){ (int32_t)fb_clamp(x * scale, -SPOT_LIMIT, SPOT_LIMIT),
                   (int32_t)fb_clamp(y * scale, -SPOT_LIMIT, SPOT_LIMIT) };
}

// The tiles under the box around three spots. False if no sample of the frame lies in the box.
static inline bool tiles_under(const Projection *projection, Spot a, Spot b, Spot c, TileBox *tiles)
{
    // A pattern may slide the samples by a quarter of their spacing, and GL rounds in its own way.
    enum { HALF = 1 << (SPOT_SHIFT - 1), SLACK = HALF / 2 + 8 };
    int left = (MIN(a.x, MIN(b.x, c.x)) + HALF - SLACK) >> SPOT_SHIFT;
    int top = (MIN(a.y, MIN(b.y, c.y)) + HALF - SLACK) >> SPOT_SHIFT;
    int right = (MAX(a.x, MAX(b.x, c.x)) - HALF + SLACK) >> SPOT_SHIFT;
    int bottom = (MAX(a.y, MAX(b.y, c.y)) - HALF + SLACK) >> SPOT_SHIFT;
    left = MAX(left, 0);
    top = MAX(top, 0);
    right = MIN(right, projection->size.width * projection->grid - 1);
    bottom = MIN(bottom, projection->size.height * projection->grid - 1);
    int shift = TILE_SHIFT + projection->grid - 1;
    *tiles = (TileBox){ (uint16_t)(left >> shift), (uint16_t)(top >> shift),
                        (uint16_t)(right >> shift), (uint16_t)(bottom >> shift) };
    return left <= right && top <= bottom;
}

static inline uint32_t soup_add_vertex(Soup *soup, FbVec3 position, Pixel color)
{
    array_push(&soup->vertices, (SoupVertex){ position, color });
    return (uint32_t)soup->vertices.count - 1;
}

static inline void brush_add(const Brush *brush, const uint32_t corner[3], TileBox tiles,
                             float distance)
{
    array_push(
        brush->layer,
        (SoupTriangle){ { corner[0], corner[1], corner[2] }, brush->paint, tiles, distance });
}

static inline Pixel tinted(Pixel color, Pixel tint)
{
    if (color == PIXEL_WHITE || tint == PIXEL_WHITE)
        return color & tint;
    return pixel_multiply(color, tint);
}
