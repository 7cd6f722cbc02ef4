// Takes an area of the picture into linear light, and cuts one layer's share out of it.
#pragma once

#include "lens/layers.h"
#include "lens/planes.h"

// Loads the area, with `margin` pixels around it.
void slice_load(const Sharp *sharp, Area area, int margin);

// The loaded area's share of a layer or of its guess, at `scale`, with `margin` pixels around it.
// Texels hold sums, not means: that cancels when the layer is divided by what is behind it. They
// hold until the next call.
// A guess's BEHIND is the share of the layers that it is for.
const Planes *slice_cut(bool has_alpha, int layer, bool is_guess, int scale, int margin);
