// What is worked out once about a mesh, so that it can be drawn rightly and in less time.
#pragma once

#include "mesh/mesh.h"

typedef struct {
    FbVec3 center;
    float radius;
    FbVec3 half_size;                 // of its box
    FbVec3 plane_point, plane_normal; // the normal is zero unless it has faces, all in one plane
    float least_alpha, most_alpha;
    bool one_color; // every vertex has the same
    bool faceted;   // no triangle has different normals at its corners
    bool has_faces, has_lines, has_outlines;
    bool repeats_u, repeats_v; // its texture coordinates leave 0..1, or meet at a seam
} MeshTraits;

MeshTraits mesh_traits(const Mesh *mesh);
