// A stroke as triangles, which share the samples of the fills. Unlike coverage that is right for
// any depth and colour along it, and leaves no hairline where two strokes abut.
#pragma once

#include "raster/stroke.h"

// For strokes that are drawn as one: where a translucent ribbon overlaps itself, it is no darker.
typedef struct {
    Stroke stroke;
    Batch batch;
    size_t first;
    float fade;
    bool paints_once;
} Ribbon;

Ribbon ribbon_begin(const Stroke *stroke, bool is_dot, bool may_overlap, float distance);
// Adds the builder's projected vertices.
void ribbon_add(const Ribbon *ribbon, bool is_closed);
void ribbon_finish(const Ribbon *ribbon);
