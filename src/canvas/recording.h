// A canvas that gathers what is drawn on it into one mesh, between fb_mesh_begin and fb_mesh_end.
#pragma once

#include "canvas/canvas.h"

// Its faces are tinted by `fill` and its lines by `stroke`.
void recording_add(FbCanvas *c, const Mesh *mesh, const mat4s *matrix, FbColor fill,
                   FbColor stroke);
// Follows fb_normals for the vertices from `first_vertex` on. Those to be smoothed are only listed,
// since that must wait until all the shapes that may meet are there.
void recording_apply_normals(FbCanvas *c, Mesh *mesh, size_t first_vertex);
