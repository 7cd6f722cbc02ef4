// Which layers lie where in the picture, and where it is all one colour.
#pragma once

#include "base/array.h"
#include "lens/layers.h"

typedef struct {
    Layers layers;
    uint64_t color; // if it is plain: a pixel, in the picture's format
    bool is_plain;
} Region;

typedef struct {
    int top, columns, rows;
    ARRAY(Region) cells;
    Layers layers; // of them all
} LayerMap;

// A map starts as all zeros.
void layer_map_fill(LayerMap *map, const LensImage *sharp);
Layers layer_map_inside(const LayerMap *map, Area area);
// All that may lie within this many pixels of the area, in rows that were mapped or not.
Layers layer_map_near(const LayerMap *map, Area area, int distance);
// The area together with the pixels from which narrow layers can reach it.
Region layer_map_around(const LayerMap *map, Area area);
