#include "mesh/vector.h"

// Scaled so that products of its entries neither overflow nor vanish.
static mat3s normalized_axes(const mat4s *m)
{
    mat3s axes = glms_mat4_pick3(*m);
    float largest = FLT_MIN;
    for (int axis = 0; axis < 3; axis++)
        largest = glm_max(largest, glms_vec3_max(glms_vec3_maxv(axes.col[axis],
                                                                glms_vec3_negate(axes.col[axis]))));
    return glms_mat3_scale(axes, 1 / largest);
}

bool matrix_mirrors(const mat4s *m)
{
    return glms_mat3_det(normalized_axes(m)) < 0;
}

mat4s normal_matrix(const mat4s *m)
{
    mat3s axes = normalized_axes(m);
    float sign = glms_mat3_det(axes) < 0 ? -1 : 1;
    mat4s result = GLMS_MAT4_IDENTITY_INIT;
    for (int axis = 0; axis < 3; axis++) {
        vec3s cofactor = glms_vec3_cross(axes.col[(axis + 1) % 3], axes.col[(axis + 2) % 3]);
        result.col[axis] = glms_vec4(glms_vec3_scale(cofactor, sign), 0);
    }
    return result;
}

// Gershgorin's bound on the largest eigenvalue.
float matrix_stretch(const mat4s *m)
{
    FbVec3 x = matrix_axis(m, 0), y = matrix_axis(m, 1), z = matrix_axis(m, 2);
    float xy = fabsf(fb_dot(x, y)), yz = fabsf(fb_dot(y, z)), zx = fabsf(fb_dot(z, x));
    return sqrtf(
        glm_max(fb_dot(x, x) + xy + zx, glm_max(fb_dot(y, y) + xy + yz, fb_dot(z, z) + yz + zx)));
}
