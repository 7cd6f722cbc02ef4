// Where the API's plain vectors meet cglm's matrices.
#pragma once

#include "flipbook.h"

#include <cglm/struct.h>

static inline vec3s to_cglm(FbVec3 v)
{
    return (vec3s){ { v.x, v.y, v.z } };
}

static inline FbVec3 from_cglm(vec3s v)
{
    return fb_vec3(v.x, v.y, v.z);
}

static inline FbVec3 transform_direction(const mat4s *m, FbVec3 v)
{
    return from_cglm(glms_mat4_mulv3(*m, to_cglm(v), 0));
}

static inline FbVec3 transform_point(const mat4s *m, FbVec3 v)
{
    return from_cglm(glms_mat4_mulv3(*m, to_cglm(v), 1));
}

static inline FbVec3 matrix_axis(const mat4s *m, int axis)
{
    return from_cglm(glms_vec3(m->col[axis]));
}

static inline FbVec3 face_normal(FbVec3 a, FbVec3 b, FbVec3 c)
{
    return fb_cross(fb_sub(b, a), fb_sub(c, a));
}

static inline bool is_zero(FbVec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

bool matrix_mirrors(const mat4s *m);
// Carries normals, up to their length, at any scale. Unlike the inverse transpose, it exists for a
// matrix that flattens.
mat4s normal_matrix(const mat4s *m);
// No direction is lengthened by more than this. It is exact for axes at right angles.
float matrix_stretch(const mat4s *m);
