// Costly surface shaders run once for each surface in a pixel, and not for each sample. We first
// find which triangle each sample shows. Those become a dense list of fragments, which GL then
// shades with no work lost on the edges of small triangles.
#pragma once

#include "raster/visibility.h"

// Starts as all zeros.
typedef struct {
    GLuint strip, buffer_texture;
    StreamBuffer buffer;
    struct {
        GLuint framebuffer, textures[2]; // colours and depths
    } staging[FORMAT_RGBA32F + 1];
    Visibility visibility;
    Fragments fragments;
    ARRAY(uint64_t) shaded;
    ARRAY(vec4s) colors;                     // those in the tile's format, with room for any
    uint64_t layer_colors[2 * TILE_SAMPLES]; // room for any format
    uint32_t edge_ids[TILE_SAMPLES];
} Deferred;

// Gives each sample the colour of what its visibility has found there, or else the background. The
// samples' format and layout must be set; layers make the format RGBA16.
void deferred_draw(Deferred *deferred, Programs *programs, const TileJob *job, vec4s background,
                   TileSamples *samples);
// Copies one drawing's colours and depths into a framebuffer, for other runs to be drawn over them.
void deferred_restore(Deferred *deferred, const TileJob *job, int view, const TileSamples *samples,
                      GLuint framebuffer);
