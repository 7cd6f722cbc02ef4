// Makes the program for a state current, with its uniforms and textures.
#pragma once

#include "raster/program.h"

// One drawing of a tile.
typedef struct {
    int left, top;
    int across, down;       // samples a pixel
    float shift_x, shift_y; // pixels
} TileView;

// Starts as all zeros. A program is built when it is first needed.
typedef struct {
    ARRAY(Program) built;
    Textures textures;
    const View *view;
    TileView tile;
    uint64_t pass_serial, tile_serial;
    uint32_t bound_surface; // whose textures are bound
} Programs;

void programs_begin(Programs *programs, const View *view);
void programs_set_tile(Programs *programs, TileView tile);
// `clip` is as clips_find() gives it.
void programs_use(Programs *programs, const PipelineState *state, int32_t clip);
