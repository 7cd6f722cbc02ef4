// What the steps of drawing a stroke share: its width and colour, and the depth that it gets.
#pragma once

#include "raster/builder.h"

typedef struct {
    Builder *builder;
    StrokeStyle style; // in pixels
    FbColor tint;
    bool is_one_color, is_translucent;
    bool lies_in_plane;   // of the item, which is flat
    bool keeps_to_planes; // the frame's largest, at some cost for each vertex
    float lift;           // toward the eye, for each unit of the projection's divisor
    float bias;           // a further share of its view depth
    float nearest;        // view depth that the lift stops at
} Stroke;

// Sets how the stroke's depth is found, once its width is known.
void stroke_find_lift(Stroke *stroke);
// Whether a line between these points, in view space, lies on one of the largest planes.
bool stroke_lies_on_plane(const Stroke *stroke, FbVec3 from, FbVec3 to);
// The stored depth at a place on the screen, beside `point` of the stroke's middle line.
float stroke_depth(const void *stroke, FbVec3 point, float x, float y);
