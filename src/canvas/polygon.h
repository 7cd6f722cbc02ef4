// Filling an outline with triangles, by cutting off ears.
#pragma once

#include "canvas/mesh.h"

enum { POLYGON_MAX_VERTICES = 10000 }; // the time grows as the square of this, at worst

// The mesh's vertices are the outline, in order.
void polygon_triangulate(Mesh *mesh);
