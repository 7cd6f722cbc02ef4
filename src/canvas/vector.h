// Where the API's plain vectors and colours meet cglm's matrices and the image's pixels.
#pragma once

#include "base/error.h"
#include "flipbook.h"
#include "image/image.h"

#include <cglm/struct.h>

static inline vec3s to_cglm(FbVec3 v)
{
    return (vec3s){ { v.x, v.y, v.z } };
}

static inline FbVec3 transform_direction(const mat4s *m, FbVec3 v)
{
    return fb_vec3(m->m00 * v.x + m->m10 * v.y + m->m20 * v.z,
                   m->m01 * v.x + m->m11 * v.y + m->m21 * v.z,
                   m->m02 * v.x + m->m12 * v.y + m->m22 * v.z);
}

static inline FbVec3 transform_point(const mat4s *m, FbVec3 v)
{
    return fb_add(transform_direction(m, v), fb_vec3(m->m30, m->m31, m->m32));
}

static inline FbVec3 matrix_axis(const mat4s *m, int axis)
{
    return fb_vec3(m->raw[axis][0], m->raw[axis][1], m->raw[axis][2]);
}

static inline bool matrix_mirrors(const mat4s *m)
{
    return fb_dot(fb_cross(matrix_axis(m, 0), matrix_axis(m, 1)), matrix_axis(m, 2)) < 0;
}

// Carries normals, up to their length. Unlike the inverse transpose, it exists for a flattening
// scale.
static inline mat4s normal_matrix(const mat4s *m)
{
    mat4s result = GLMS_MAT4_IDENTITY_INIT;
    float sign = matrix_mirrors(m) ? -1 : 1;
    for (int axis = 0; axis < 3; axis++) {
        FbVec3 cofactor = fb_cross(matrix_axis(m, (axis + 1) % 3), matrix_axis(m, (axis + 2) % 3));
        result.col[axis] = glms_vec4(to_cglm(fb_times(cofactor, sign)), 0);
    }
    return result;
}

static inline FbVec3 face_normal(FbVec3 a, FbVec3 b, FbVec3 c)
{
    return fb_cross(fb_sub(b, a), fb_sub(c, a));
}

static inline bool is_zero(FbVec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline FbVec3 color_vector(FbColor color)
{
    return fb_vec3(color.r, color.g, color.b);
}

static inline Pixel color_pixel(FbColor color)
{
    return pixel_make(level_from_unit(color.r), level_from_unit(color.g), level_from_unit(color.b),
                      level_from_unit(color.a));
}

// A sum is finite only if all its terms are, so one test serves for several numbers.
static inline void require_finite(float sum, const char *caller)
{
    if (!isfinite(sum))
        die("%s was given a number that is infinite or not a number", caller);
}

static inline void require_finite_vector(FbVec3 v, const char *caller)
{
    require_finite(v.x + v.y + v.z, caller);
}

static inline void require_finite_color(FbColor color, const char *caller)
{
    require_finite(color.r + color.g + color.b + color.a, caller);
}

static inline void require_choice(unsigned value, unsigned last, const char *caller)
{
    if (value > last)
        die("%s was given %d, which is none of its choices", caller, (int)value);
}
