// The soup's triangles, sorted into the tiles that they touch, as index lists that GL can draw.
#pragma once

#include "raster/pattern.h"

// Triangles with one paint: a draw call.
typedef struct {
    uint32_t paint;
    uint32_t first, count; // triangles in the bins' list
} Run;

typedef struct {
    uint32_t first_run, run_count;
    bool has_coats; // it needs a stencil buffer
    Pattern pattern;
} Tile;

typedef struct {
    int columns, first_row, rows;
    ARRAY(Tile) tiles;
    ARRAY(Run) runs;
    ARRAY(Triangle) triangles;
    ARRAY(uint32_t) paints, ends; // scratch: by triangle, and by tile
} Bins;

// Takes the tiles that hold pixel rows from `top` up to `bottom`. Bins start as all zeros.
void bins_fill(Bins *bins, const Soup *soup, int top, int bottom);
