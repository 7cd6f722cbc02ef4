// Draws the depths of plain meshes straight into a map, as shadows need them. See scan.h.
#pragma once

#include "raster/projection.h"

// Keeps what is nearer in `depths`, which has the projection's size. The list's items must be
// opaque meshes that lie wholly past the near plane, and within a few thousand texels of the map.
void depth_map_draw(const DrawList *list, const Projection *projection, float *depths);
