// Makes the program for a state current, with its uniforms and textures.
#pragma once

#include "raster/lights.h"

// One drawing of a tile.
typedef struct {
    int left, top;
    int across, down;       // samples a pixel
    float shift_x, shift_y; // pixels
} TileView;

// A plane's stored depth for each sample across and down, and at the tile's corner.
vec4s tile_view_plane(TileView tile, const Plane *plane);

// Starts as all zeros. A program is built when it is first needed.
typedef struct {
    ARRAY(Program) built;
    Textures textures;
    const View *view;
    TileView tile;
    uint64_t pass_serial, tile_serial;
    Atlases atlases;
    uint32_t bound_surface, bound_lighting; // whose textures are bound
} Programs;

void programs_begin(Programs *programs, const View *view);
// Sets the viewport too.
void programs_set_tile(Programs *programs, TileView tile);
// `clip` is as clips_find() gives it.
void programs_use(Programs *programs, const PipelineState *state, int32_t clip);
// For deferred shading: of the strip's fragments from `first` up to `end`, whose slots start at
// `first_slot`.
void programs_use_for_fragments(Programs *programs, const PipelineState *state, int first, int end,
                                uint32_t first_slot);

// GL's names for a tile's formats.
static const GLenum TILE_FORMATS[] = { GL_RGBA8, GL_RGBA16, GL_RGBA32F };
static const GLenum TILE_TYPES[] = { GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_FLOAT };
