// Costly surface shaders run once for each surface in a pixel, and not for each sample. We first
// find which triangle each sample shows. Those become a dense list of fragments, which GL then
// shades with no work lost on the edges of small triangles.
#pragma once

#include "raster/fragments.h"
#include "raster/programs.h"

// The drawings of one tile, whose samples lie one after another.
typedef struct {
    const Stream *stream;
    const Bins *bins;
    const Tile *tile;
    TileView views[4];
    int view_count;
} TileJob;

// Starts as all zeros.
typedef struct {
    GLuint results[FORMAT_RGBA32F + 1], buffer, buffer_texture;
    struct {
        GLuint framebuffer, textures[2]; // colours and depths
    } staging[FORMAT_RGBA32F + 1];
    uint32_t ids[TILE_SAMPLES];
    float depths[TILE_SAMPLES];
    Fragments fragments;
    ARRAY(vec4s) shaded;
} Deferred;

// How many of the tile's first runs may be drawn out of order. Those among them that are
// STATE_COSTLY are deferred. 0 if there are none.
uint32_t deferred_run_count(const TileJob *job);
// Gives each sample the colour of the deferred run that it shows, or else the background. The
// samples' format and layout must be set.
void deferred_draw(Deferred *deferred, Programs *programs, const TileJob *job, uint32_t run_count,
                   vec4s background, TileSamples *samples);
// Copies one drawing's colours and depths into a framebuffer, for other runs to be drawn over them.
void deferred_restore(Deferred *deferred, const TileJob *job, int view, const TileSamples *samples,
                      GLuint framebuffer);
