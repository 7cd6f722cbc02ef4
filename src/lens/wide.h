// The wide layers, gathered at low resolution from all the rows that reach a band, and blurred at
// once.
#pragma once

#include "lens/layer_map.h"
#include "lens/slice.h"
#include "lens/stack.h"

typedef struct {
    int count;
    Slice slices[MAX_SLICES];
    Planes texels[MAX_SLICES];
    Layers seen;
    Slicer slicer;
    Stack stacks[STACK_COUNT]; // the result, at WIDE_SCALE
} Wide;

// For the frame's rows from `top` up to `bottom`. A Wide starts as all zeros.
void wide_begin(Wide *wide, Layers possible, bool has_alpha, int width, int top, int bottom);
// Rows must come from the top down, so that sums round alike however a frame is split.
void wide_gather(Wide *wide, const LensImage *sharp, const LayerMap *map);
void wide_blur(Wide *wide, bool has_alpha);
