// Widens a line on the screen into triangles, with its joins and caps.
#pragma once

#include "raster/brush.h"

typedef struct {
    FbVec3 at; // x and y in pixels, z as view depth
    Pixel color;
} Knot;

typedef struct {
    Brush brush;
    float half_width; // pixels
    FbJoin join;
    FbCap cap;
    bool is_thin;        // too thin for joins and caps to be seen
    float sort_distance; // for all its triangles; 0 to sort each by its own
} Nib;

// No two neighbouring knots may lie on the same spot. One knot alone makes a dot.
void ribbon_add(const Nib *nib, const Knot *knots, size_t count, bool closed);
