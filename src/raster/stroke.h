// What the steps of drawing a stroke share: its width and colour, and the depth that it gets.
#pragma once

#include "raster/builder.h"

typedef struct {
    Builder *builder;
    StrokeStyle style; // in pixels
    FbColor tint;
    bool is_one_color, is_translucent;
    bool lies_in_plane; // of the item, which is flat
    float lift;         // toward the eye, for each unit of the projection's divisor
    float bias;         // a further share of its view depth
    float nearest;      // view depth that the lift stops at
} Stroke;

// Sets how the stroke's depth is found, once its width is known.
void stroke_find_lift(Stroke *stroke);
// Whether all of the builder's polyline lies on one of the frame's largest planes.
bool stroke_rests_on_plane(const Stroke *stroke);
// The stored depth at a place on the screen, beside `point` of the stroke's middle line.
float stroke_depth(const void *stroke, FbVec3 point, float x, float y);
