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

// A column at a time: packing the three floats into a vector first would stall the processor.
static inline FbVec3 transform_from(const mat4s *m, FbVec3 v, vec4s origin)
{
    vec4s sum = glms_vec4_add(glms_vec4_scale(m->col[0], v.x), glms_vec4_scale(m->col[1], v.y));
    sum = glms_vec4_add(glms_vec4_add(sum, glms_vec4_scale(m->col[2], v.z)), origin);
    return fb_vec3(sum.x, sum.y, sum.z);
}

static inline FbVec3 transform_direction(const mat4s *m, FbVec3 v)
{
    return transform_from(m, v, glms_vec4_zero());
}

static inline FbVec3 transform_point(const mat4s *m, FbVec3 v)
{
    return transform_from(m, v, m->col[3]);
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
