// Draws paths, flattened as finely as the frame needs.
#pragma once

#include "canvas/screen.h"
#include "mesh/flatten.h"

// For what lies within a box, in the current pen.
Flattening canvas_flattening(const FbCanvas *c, const ScreenMap *map, FbBox box);
// The canvas's spare contours, emptied.
Contours *canvas_spare_contours(FbCanvas *c, const char *caller);
// Into those.
Contours *canvas_flatten(FbCanvas *c, const Path *path, const char *caller);
// Each fills, and strokes if the pen has an outline.
void canvas_paint_contours(FbCanvas *c, Contours *contours, const char *caller);
void canvas_paint_path(FbCanvas *c, const Path *path, const char *caller);
