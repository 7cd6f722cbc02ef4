// What faces, strokes, marks and masks share while they add one item's primitives to a stream.
#pragma once

#include "mesh/stroker.h"
#include "raster/coverage.h"
#include "raster/triangles.h"

// The stream's copies of a mesh's vertex: one for each side, since both sides are lit.
typedef struct {
    uint32_t side[2];
} VertexCopies;

typedef struct {
    FbVec3 at; // in view space or, once it is projected, as projection_to_screen() gives it
    FbColor color;
    bool is_smooth;
} StrokeVertex;

// The least and the greatest fixed y of some triangles' corners.
typedef struct {
    int32_t top, bottom;
} BlockRows;

// A mesh as one item places it. None of this depends on which rows are built.
typedef struct {
    const Item *item;
    uint64_t view_serial;
    ARRAY(FbVec3) positions;        // in view space
    ARRAY(FixedPoint) fixed_points; // these two are empty until its faces are added
    ARRAY(BlockRows) blocks;
} PlacedMesh;

// Starts as all zeros.
typedef struct {
    Stream stream;
    const View *view;
    SampleGrid grid;
    ARRAY(uint32_t) chosen; // the items that may touch the rows

    ItemView seen;
    const ItemPlace *place;
    Mesh mesh;
    const Plane *plane;   // nullptr unless the item is flat
    bool shares_plane;    // so it keeps its place among the others there
    bool is_layered;      // else its primitives are drawn in the order in which they come
    uint32_t depth_group; // for a solid in painter's order

    // Placing a large mesh again for each few rows would take longer than drawing it.
    PlacedMesh *placed, small, large;

    // Memory that is used again for each item.
    ARRAY(VertexCopies) copies;
    ARRAY(StrokeVertex) polyline, projected;
    bool polyline_rests; // on one of the largest planes
    ARRAY(ContourPoint) stroke_points;
    StrokeSections sections;
    Contours shape, outline;
    Coverage coverage;
} Builder;

typedef enum { PAINT_FILL, PAINT_STROKE } PaintKind;

// Works out the state and the layer, from the flags that the primitives themselves call for and
// from the style. `alpha` is the least of their colours'.
Batch builder_batch(Builder *builder, PaintKind kind, uint32_t flags, float alpha);
// Another batch for the same primitives, with these flags changed. LAYER_COUNT keeps its layer.
Batch builder_variant(Builder *builder, const Batch *batch, Layer layer, uint32_t added,
                      uint32_t removed);
// Call when those of the batch's primitives from `first` on are whole. What is opaque in places is
// drawn more than once, so that those places hide what lies behind them and the rest does not.
void builder_finish(Builder *builder, const Batch *batch, size_t first, bool has_core);

// The flags for what the fill's light, texture and surface shader need of its vertices.
uint32_t builder_fill_flags(const Builder *builder);
FbColor builder_fill_color(const Builder *builder, uint32_t flags);

// An opaque colour comes out the same from tiles of 8 bits and of 16, even where it is halfway
// between two levels.
static inline FbColor builder_round(const Builder *builder, FbColor color)
{
    if (color.a < 1 || builder->view->pass.format != FORMAT_RGBA8)
        return color;
    return fb_color((float)level_from_unit(color.r) / 255, (float)level_from_unit(color.g) / 255,
                    (float)level_from_unit(color.b) / 255);
}

// --samples 1 asks for no antialiasing, and so for no shading by coverage.
static inline bool builder_antialiases(const Builder *builder)
{
    return builder->view->pass.samples > 1;
}
