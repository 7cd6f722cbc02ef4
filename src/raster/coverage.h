// How much of each pixel an outline covers, exactly, for a row of tiles at a time. Each edge adds
// the signed area to its right, and a running sum along the row gives the winding.
#pragma once

#include "raster/projection.h"

typedef struct {
    float x0, y0, x1, y1; // from the top down
    float sign;
} Edge;

// Some columns of a row of tiles. The byte for a pixel is at
// `offset + (x - left) * stride + (y - top)`.
typedef struct {
    int left, right, top;
    size_t offset;
    int stride;           // 0 where all its columns are alike
    uint64_t seen, solid; // a bit for each row from `top` that is covered at all, and wholly
} CoverageSpan;

// Starts as all zeros.
typedef struct {
    Size size;
    int first_row, end_row; // pixels; edges outside them are left out
    ARRAY(Edge) edges;
    float left, top, right, bottom; // of the edges

    ARRAY(float) areas;      // TILE_SIDE for each column; all zero between calls
    ARRAY(uint16_t) touched; // a bit for each of those columns
    ARRAY(CoverageSpan) spans;
    ARRAY(PreciseVector) points;
} Coverage;

void coverage_begin(Coverage *coverage, Size size, int first_row, int end_row);
// Contours that are in pixels already.
void coverage_add_outline(Coverage *coverage, const Contours *contours);
// Contours in the plane z = 0 of a matrix. They are cut at the near plane.
void coverage_add_contours(Coverage *coverage, const Projection *projection, const mat4s *model,
                           const Contours *contours, IndexRange range);

// Replaces the spans with those of the row of tiles whose first pixel row is `top`, and adds their
// bytes to `levels`.
void coverage_find_spans(Coverage *coverage, int top, FbFillRule rule, Bytes *levels);
