// Adds an item's lines, points and outlines to the stream, each in the way that suits it.
#pragma once

#include "raster/builder.h"

// For a line or a mesh.
void strokes_add(Builder *builder);
// For the outline of contours at z = 0.
void strokes_add_contours(Builder *builder, const Contours *contours, IndexRange range);
