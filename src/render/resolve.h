// From a tile's samples to its pixels.
#pragma once

#include "gl/raster.h"

// The part of a tile that lies within the frame, and the distance between rows where it is put.
typedef struct {
    int width, height;
    size_t stride;
} Window;

// With `as_light`, edges are averaged in linear light, to match the blur that will follow.
void resolve_colors(const TileSamples *samples, bool as_light, Window window, Pixel *pixels);
// A pixel takes its nearest sample's depth; with `keep_nearer`, only if it has no nearer one.
void resolve_depths(const TileSamples *samples, bool keep_nearer, Window window, float *depths);
