// A draw list to tiles of pixels. This is all that the rest of the program sees of this folder.
#pragma once

#include "raster/projection.h"
#include "raster/resolve.h"

// It keeps its memory and GL objects from one pass to the next. What it drew before changes
// nothing.
typedef struct Rasterizer Rasterizer;

// Needs no GL until it draws.
Rasterizer *rasterizer_new(const Resources *resources);

// The list must stay as it is until the next call.
void raster_begin(Rasterizer *rasterizer, const RasterPass *pass);
const Projection *raster_projection(const Rasterizer *rasterizer);
// For each row of tiles, a view depth that nothing in it is nearer than. For a perspective camera.
void raster_nearest_distances(Rasterizer *rasterizer, float *by_tile_row);
// Whether PART_FAINT would draw anything.
bool raster_has_faint_part(const Rasterizer *rasterizer);

// Those whose entry is `chosen`, in a table of all the frame's tiles, row by row. Zero is all.
typedef struct {
    const uint8_t *table;
    uint8_t chosen;
} TileChoice;

// Calls `take` for each chosen tile of these rows. `top` is a multiple of TILE_SIDE. How a frame is
// split into calls changes no pixel.
void raster_draw(Rasterizer *rasterizer, int top, int bottom, TileChoice choice,
                 void (*take)(void *context, const RasterTile *tile), void *context);
