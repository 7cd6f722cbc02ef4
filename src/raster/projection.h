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
} Projection;

// An orthographic one still needs its `farthest`.
Projection projection_make(const RasterPass *pass);

// The depth buffer runs from 1 at the near plane to 0 at infinity, where floats are finest, so no
// far plane is needed. These go between it and view depth.
static inline float projection_distance(const Projection *projection, float stored_depth)
{
    float distance = projection->perspective
                         ? projection->nearest / stored_depth
                         : fb_lerp(projection->farthest, projection->nearest, stored_depth);
    return stored_depth == 0 ? INFINITY : distance;
}

static inline float projection_depth(const Projection *projection, float distance)
{
    return projection->perspective
               ? projection->nearest / distance
               : (projection->farthest - distance) / (projection->farthest - projection->nearest);
}

static inline float projection_divisor(const Projection *projection, float distance)
{
    return projection->perspective ? distance : 1;
}

// x and y in pixels, and z as view depth.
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

// The rows of tiles, from `first` up to `end`, that a sphere in view space may touch, with `margin`
// pixels around it. There are none if it is out of sight.
typedef struct {
    uint16_t first, end;
} TileRows;

INLINE TileRows projection_rows(const Projection *projection, Sphere sphere, float margin)
{
    FbVec3 at = sphere.center;
    float near = MAX(-at.z - sphere.radius, projection->nearest), far = sphere.radius - at.z;
    if (far < projection->nearest)
        return (TileRows){};
    // The box around the sphere, seen at its nearest and at its farthest.
    float largest = projection->focal / projection_divisor(projection, near),
          least = projection->focal / projection_divisor(projection, far);
    float aside = fabsf(at.x) - sphere.radius, above = -at.y - sphere.radius,
          below = at.y - sphere.radius;
    float height = (float)projection->size.height;
    float top = projection->center_y + MIN(above * largest, above * least) - margin,
          bottom = projection->center_y - MIN(below * largest, below * least) + margin;
    if (MIN(aside * largest, aside * least) - margin > projection->center_x || top >= height ||
        bottom < 0)
        return (TileRows){};
    return (TileRows){ (uint16_t)((int)MAX(top, 0) >> TILE_SHIFT),
                       (uint16_t)(((int)MIN(bottom, height - 1) >> TILE_SHIFT) + 1) };
}

// Floats place the far corners of a huge shape too roughly to tell where it passes the camera.
typedef struct {
    double x, y, z;
} PreciseVector;

// To view space: a point with a `weight` of 1, and a direction with 0.
PreciseVector projection_precise_view(const Projection *projection, const mat4s *model, FbVec3 v,
                                      double weight);
