// Strokes that the rasteriser cannot make by itself: dashed ones, and those that a matrix distorts.
#pragma once

#include "canvas/canvas.h"

// Whether the pen's stroke is such a one. Shapes then come here, and not to draw.h.
bool canvas_stroke_is_styled(const FbCanvas *c);

// Strokes contours in the pen's stroke, whether or not that is styled, and does not fill them.
void canvas_stroke_contours(FbCanvas *c, const Contours *contours, const char *caller);
// As canvas_draw_colored, but the mesh's polylines get the pen's style.
void canvas_draw_styled(FbCanvas *c, Mesh *mesh, const char *caller);
