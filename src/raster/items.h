// Turns the items that touch some rows into primitives. They stay items until then, so memory
// follows what was recorded and not the number of triangles.
#pragma once

#include "raster/builder.h"

// False if the stream filled up. `*progress` is then the share of the items that it took.
bool items_build(Builder *builder, const View *view, int top, int bottom, float *progress);
