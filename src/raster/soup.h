// A draw list boiled down, for one pass, to the triangles that may touch a sample: in view space,
// with strokes widened, hidden backs gone, and all in the order in which to paint them.
#pragma once

#include "raster/projection.h"

enum {
    PAINT_LIT_VERTICES = 1 << 0,
    PAINT_LIT_PIXELS = 1 << 1,
    PAINT_TEXTURED = 1 << 2,
    PAINT_FLAT = 1 << 3,    // one colour all over a triangle, so nothing is interpolated
    PAINT_BLENDED = 1 << 4, // else opaque
    PAINT_ADDED = 1 << 5,
    PAINT_TESTS_DEPTH = 1 << 6,
    PAINT_WRITES_DEPTH = 1 << 7,
    PAINT_LIT = PAINT_LIT_VERTICES | PAINT_LIT_PIXELS,
};

// All that GL must be told before it draws a triangle. Equal paints share a draw call.
typedef struct {
    uint32_t flags;
    uint32_t style; // in the draw list; 0 where it has no bearing
    uint32_t coat;  // if not 0, triangles of this coat paint each sample once, however they overlap
} Paint;

static inline bool paint_equal(Paint a, Paint b)
{
    return a.flags == b.flags && a.style == b.style && a.coat == b.coat;
}

typedef struct {
    FbVec3 position;
    Pixel color;
} SoupVertex;

// What only lit and textured vertices have.
typedef struct {
    FbVec3 normal;
    float u, v;
} SoupSurface;

// Inclusive.
typedef struct {
    uint16_t left, top, right, bottom;
} TileBox;

typedef struct {
    uint32_t corner[3];
    uint32_t paint;
    TileBox tiles;
    float distance; // what translucent triangles are sorted by
} SoupTriangle;

// Painted in this order. Fills and strokes are kept apart only so that each makes long batches.
typedef enum { LAYER_FIRST, LAYER_STROKES, LAYER_TRANSLUCENT, LAYER_COUNT } Layer;

typedef ARRAY(SoupTriangle) SoupTriangles;

typedef struct {
    const DrawList *list;
    Projection projection;
    ARRAY(SoupVertex) vertices;
    ARRAY(SoupSurface) surfaces; // by vertex, but may stop short
    ARRAY(Paint) paints;
    SoupTriangles layers[LAYER_COUNT];
    uint32_t coats;
} Soup;

// A soup starts as all zeros, and keeps its memory from one pass to the next.
void soup_build(Soup *soup, const DrawList *list, const Projection *projection);
