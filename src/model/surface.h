// What can be worked out about a primitive's triangles.
#pragma once

#include "model/primitive.h"

// For a normal map that is laid out by `uv`, one of the two UV attributes.
void primitive_add_tangents(Primitive *primitive, Attribute uv);
// True if each of its connected pieces is closed and faces out, so that no back can be seen.
bool primitive_is_solid(const Primitive *primitive);
