// Puts a polyline on the screen: cuts it to what may be seen, and drops the points that add
// nothing.
#pragma once

#include "raster/stroke.h"

// Takes the builder's polyline. Calls `take` for each piece, with the builder's projected vertices
// and stroke points. No two neighbours among them are the same.
void trace_polyline(const Stroke *stroke, bool is_closed,
                    void (*take)(void *context, bool is_closed), void *context);
