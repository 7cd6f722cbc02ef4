// Surfaces made of rows and columns of vertices: most solids, and a scene's parametric surfaces.
#pragma once

#include "mesh/mesh.h"

typedef struct {
    size_t first;      // vertex; (columns + 1) x (rows + 1) of them follow, row by row
    int columns, rows; // cells
} Grid;

// Starts a grid at the end of the mesh. The caller then adds its vertices.
Grid grid_begin(Mesh *mesh, int columns, int rows);
// Makes the borders that meet, or that shrink to a point, do so exactly; adds the triangles and the
// edges; and, if asked, works out normals that are smooth across those borders.
void grid_end(Mesh *mesh, Grid grid, bool find_normals);
// For a mesh that is closed: turns its faces outward, and marks it solid.
void grid_make_solid(Mesh *mesh);
