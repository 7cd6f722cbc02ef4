// Draws an outline of any shape by its exact coverage: the edges through a mask, and the inside
// plain.
#pragma once

#include "raster/builder.h"

// Empties the builder's coverage, for the outline's edges.
void mask_begin(Builder *builder);
// At the depths of `plane`.
void mask_finish(Builder *builder, PaintKind kind, FbColor color, FbFillRule rule,
                 const Plane *plane);
