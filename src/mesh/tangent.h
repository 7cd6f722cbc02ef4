// The axes in which a normal map is read.
#pragma once

#include "mesh/vector.h"

// Toward growing u, of length 1 or 0. w is the sign of the bitangent, which points up the image.
static inline vec4s face_tangent(const FbVec3 at[3], const vec2s uv[3])
{
    vec2s b = glms_vec2_sub(uv[1], uv[0]), c = glms_vec2_sub(uv[2], uv[0]);
    float sign = glm_signf(glms_vec2_cross(b, c));
    FbVec3 along = fb_sub(fb_times(fb_sub(at[1], at[0]), c.y), fb_times(fb_sub(at[2], at[0]), b.y));
    return glms_vec4(to_cglm(fb_normalize(fb_times(along, sign))), -sign);
}
