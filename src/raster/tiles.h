// Has GL draw a stream, one tile at a time.
#pragma once

#include "raster/deferred.h"

typedef enum { NO_DEPTH, DEPTH, DEPTH_AND_STENCIL, DEPTH_KINDS } DepthKind;

// Starts as all zeros.
typedef struct {
    GLuint vertex_array, mask_texture;
    StreamBuffer slots, indices, masks;
    GLuint framebuffers[2][2][FORMAT_RGBA32F + 1][DEPTH_KINDS]; // by samples across and down
    const Stream *stream;
    const Bins *bins;
    vec4s background;
    Programs programs;
    Deferred deferred;
} TileDrawer;

// Both must stay as they are while their tiles are drawn.
void tiles_begin(TileDrawer *drawer, const Stream *stream, const Bins *bins);
// `index` is into the bins' tiles.
void tiles_draw(TileDrawer *drawer, int index, TileSamples *samples);
// Leaves GL as other passes expect it.
void tiles_end();
