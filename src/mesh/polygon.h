// Triangles for the inside of a flat polygon.
#pragma once

#include "mesh/mesh.h"

enum { POLYGON_MAX_VERTICES = 100000, POLYGON_MAX_CROSSINGS = 100000 };

// The polygon is `count` of the mesh's vertices, in the order of `corners`, or from the first on if
// that is nullptr. It may be concave, and gains a vertex wherever it crosses itself.
void polygon_fill(Mesh *mesh, const uint32_t *corners, size_t count, FbFillRule rule);
// The same for four vertices, which need not lie in a plane.
void polygon_fill_quad(Mesh *mesh, const uint32_t corners[4], FbFillRule rule);
