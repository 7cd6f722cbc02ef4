// Points, lines, discs, outlined boxes and images with a clear border as one sprite, GL line or
// quad each, whose shader works out how much of a pixel they cover. shaders/marks.glsl reads what
// is put in their vertices.
#pragma once

#include "raster/builder.h"

// Larger shapes are mostly inside or outside, where a mask need not be shaded.
enum { MARK_MAX_RADIUS = 32 };

// x and y are pixels, and z the stored depth.
void mark_add_disc(Builder *builder, PaintKind kind, FbVec3 center, float radius, FbColor color,
                   float distance);

typedef struct {
    FbVec3 from, to; // x and y in pixels, z as view depth
    float half_width;
    FbCap cap;
    FbColor color;
    // The stored depth for a place beside a point of the line.
    float (*depth)(const void *context, FbVec3 point, float x, float y);
    const void *context;
    bool slopes_across; // its depth may differ from one side to the other
} LineMark;

void mark_add_line(Builder *builder, const LineMark *line);

// For a mesh whose vertices are placed. False unless it is a whole image, on a parallelogram, that
// is too faint at its border for a seam to show there.
bool mark_add_image(Builder *builder);

// For an item that is an ellipse or a rectangle. False if it cannot be drawn as a mark.
bool mark_add_shape(Builder *builder);
