// Automatic normals, and winding that agrees with given ones.
#pragma once

#include "mesh/mesh.h"

// Each vertex gets the sum of its faces' normals, so larger faces weigh more. Not normalised.
void normals_accumulate(Mesh *mesh);

// Gives the listed vertices the mean normal of the faces that meet at their position.
void normals_smooth(Mesh *mesh, const uint32_t *vertices, size_t count);

// Reverses each triangle that is wound against its vertices' normals.
void normals_align_winding(Mesh *mesh);
