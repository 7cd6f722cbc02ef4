// Finds the tiles of a drawing in which nothing changes while the shutter is open. Those need no
// samples in time, so they are drawn from one moment, and in fewer rounds.
#pragma once

#include "canvas/frame.h"
#include "raster/pass.h"

typedef enum {
    TILE_MOVES,
    TILE_STILL,
    TILE_EXACT, // still, and all its shapes are shaded by coverage, so more samples add nothing
    TILE_KIND_COUNT
} TileKind;

// Starts as all zeros, and keeps its memory. Tiles are those of the whole target, row by row.
typedef struct {
    const Resources *resources;
    Size size;
    int columns, rows;
    ARRAY(uint8_t) kinds;
    ARRAY(uint64_t) first, latest; // hashes of what touches each tile
} Motion;

// Takes the drawing at the first moment.
void motion_begin(Motion *motion, const Resources *resources, const DrawPass *drawing, Size size);
// Takes it at another. False once so little is still that it is not worth looking further.
bool motion_add(Motion *motion, const DrawPass *drawing);
// The part of `rows` from the first tile of this kind to the last.
Rows motion_rows(const Motion *motion, TileKind kind, Rows rows);
