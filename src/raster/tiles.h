// Has GL draw a stream, one tile at a time.
#pragma once

#include "raster/bins.h"
#include "raster/programs.h"
#include "raster/samples.h"

typedef enum { NO_DEPTH, DEPTH, DEPTH_AND_STENCIL, DEPTH_KINDS } DepthKind;

// Starts as all zeros.
typedef struct {
    GLuint vertex_array, slots, indices, masks, mask_texture;
    GLuint framebuffers[2][2][FORMAT_RGBA32F + 1][DEPTH_KINDS]; // by samples across and down
    const Stream *stream;
    const Bins *bins;
    Programs programs;
} TileDrawer;

// Both must stay as they are while their tiles are drawn.
void tiles_begin(TileDrawer *drawer, const Stream *stream, const Bins *bins);
// `index` is into the bins' tiles.
void tiles_draw(TileDrawer *drawer, int index, TileSamples *samples);
// Leaves GL as other passes expect it.
void tiles_end(void);
