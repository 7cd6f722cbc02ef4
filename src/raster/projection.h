// How one pass sees the world: from view space to the frame's pixels, x to the right and y down.
#pragma once

#include "raster/pass.h"

typedef struct {
    mat4s view;
    bool perspective;
    float focal; // pixels that one unit covers, at a view depth of 1 if in perspective
    float center_x, center_y;
    float nearest, farthest; // view depths; only an orthographic camera needs the second
    Size size;
    int grid;
    int samples;       // that a pixel gets from all passes together
    float pixel_scale; // output pixels to one scene pixel
} Projection;

Projection projection_make(const DrawList *list, Size size, float pixel_scale, int samples,
                           SampleOffset aim);

// GL's clip space for a square of `side` pixels whose top left is at (left, top). The depth buffer
// runs from 1 at the near plane to 0 at infinity, where floats are finest, so no far plane is
// needed.
mat4s projection_matrix(const Projection *projection, float left, float top, float side);
// The view depth that a value in that buffer stands for.
float projection_distance(const Projection *projection, float stored_depth);

static inline float projection_divisor(const Projection *projection, float distance)
{
    return projection->perspective ? distance : 1;
}

// x and y in pixels, and z as view depth. The point must not be behind the eye.
static inline FbVec3 projection_to_screen(const Projection *projection, FbVec3 view)
{
    float scale = projection->focal / projection_divisor(projection, -view.z);
    return fb_vec3(projection->center_x + view.x * scale, projection->center_y - view.y * scale,
                   -view.z);
}

static inline FbVec3 projection_from_screen(const Projection *projection, FbVec3 screen)
{
    float scale = projection_divisor(projection, screen.z) / projection->focal;
    return fb_vec3((screen.x - projection->center_x) * scale,
                   (projection->center_y - screen.y) * scale, -screen.z);
}

typedef struct {
    FbVec3 view;
    float amount; // of the way from one end to the other
} Crossing;

// Where the line between two points, one on each side of the near plane, meets it.
static inline Crossing projection_crossing(const Projection *projection, FbVec3 from, FbVec3 to)
{
    float near_z = -projection->nearest, amount = (near_z - from.z) / (to.z - from.z);
    FbVec3 point = fb_between(from, to, amount);
    return (Crossing){ fb_vec3(point.x, point.y, near_z), amount };
}

// A sphere in view space.
typedef struct {
    FbVec3 center;
    float radius;
} Bounds;

Bounds bounds_of_item(const Item *item, const mat4s *model_view);
// False if it lies wholly behind the near plane, or more than `margin` pixels outside the frame.
bool projection_may_see(const Projection *projection, Bounds bounds, float margin);
