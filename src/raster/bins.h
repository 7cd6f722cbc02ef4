// A stream's primitives, sorted into the tiles that they touch, as index lists that GL can draw.
#pragma once

#include "raster/clips.h"
#include "raster/pattern.h"

typedef struct {
    uint32_t first_run, run_count;
    uint32_t flags; // of all its runs' states together
    bool needs_stencil;
    Pattern pattern;
} Tile;

// Starts as all zeros.
typedef struct {
    int columns, first_row, rows;
    ARRAY(Tile) tiles;
    ARRAY(Run) runs;
    ARRAY(uint32_t) indices;
    // Scratch: the state of each tile's primitives, and where they end.
    ARRAY(uint32_t) placed, ends;
    Clips clips;
} Bins;

void bins_fill(Bins *bins, Stream *stream);
// Before the tile is drawn.
void bins_choose_pattern(Bins *bins, const Stream *stream, int index);
