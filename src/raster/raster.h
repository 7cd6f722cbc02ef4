// A draw list to tiles of pixels. This is all that the rest of the program sees of this folder.
#pragma once

#include "raster/projection.h"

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

typedef struct TileSamples TileSamples;

typedef struct {
    int left, top, width, height; // pixels of the frame
    const TileSamples *samples;   // NULL where there is only the background, at no depth
} RasterTile;

// Calls `take` for each tile of these rows. `top` is a multiple of TILE_SIDE. How a frame is split
// into calls changes no pixel.
void raster_draw(Rasterizer *rasterizer, int top, int bottom,
                 void (*take)(void *context, const RasterTile *tile), void *context);

// For `take`, on a tile with samples. `stride` is in pixels.
// Premultiplied colours, in the pass's format.
void raster_resolve_colors(const RasterTile *tile, void *pixels, size_t stride);
// A pixel takes its nearest sample's depth, as projection_depth() has it; with `keep_nearer`, only
// if it has no nearer one.
void raster_resolve_depths(const RasterTile *tile, bool keep_nearer, float *depths, size_t stride);
