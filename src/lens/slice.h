// Takes an area of the picture into linear light, and slices one layer's share out of it.
#pragma once

#include "lens/layers.h"
#include "lens/planes.h"

// Starts as all zeros.
typedef struct {
    Planes source;
    Planes results[2];
} Slicer;

// Loads the area, with `margin` pixels around it.
void slice_load(Slicer *slicer, const LensImage *sharp, Area area, int margin);

// The loaded area's share of a layer or of its infill, at `scale`, with `margin` pixels around it.
// Texels hold sums, not means: that cancels when the layer is divided by what is behind it. They
// hold until the next call.
// An infill's BEHIND is the share of the layers that it is for.
const Planes *slice_cut(Slicer *slicer, bool has_alpha, Slice slice, int scale, int margin);
