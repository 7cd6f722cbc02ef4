// The planes that flat shapes lie in. Shapes in one plane get the very same depths, so that the
// later one shows, where rounding would tear them into shreds.
#pragma once

#include "raster/projection.h"

// Where depths tie, a flat shape wins over a solid. Each level is this share of the view depth.
constexpr float DEPTH_LEVEL = 1e-6f;
enum { SOLID_LEVELS = 8 };

typedef struct {
    FbVec3 normal; // in view space, toward the eye
    double offset; // normal . point
    Sphere bounds; // of the largest shape in it
    float bias;    // the share of its view depth by which it is brought toward the eye
    // The stored depth at a pixel, bias included. It is zero for a plane that is seen edge on.
    double per_x, per_y, constant;
    bool faces_eye; // so its depth is the same all over
    bool is_steep;  // it is seen so nearly edge on that a stroke's width does not fit in it
} Plane;

// Through a point of a shape, with the normal that the shape has before its matrix.
Plane plane_make(const Projection *projection, const mat4s *model, FbVec3 point, FbVec3 normal,
                 Sphere bounds);

static inline float plane_depth(const Plane *plane, float x, float y)
{
    return (float)(plane->per_x * x + plane->per_y * y + plane->constant);
}

// The view depth of its largest shape's far end. Sorted by this, a ground comes before what is on
// it.
static inline float plane_far_distance(const Plane *plane)
{
    return plane->bounds.radius * hypotf(plane->normal.x, plane->normal.y) - plane->bounds.center.z;
}

// How far a point in view space lies in front of the plane.
static inline float plane_height(const Plane *plane, FbVec3 point)
{
    return (float)(fb_dot(plane->normal, point) - plane->offset);
}

typedef struct {
    Plane plane;
    uint32_t shape_count;
    uint32_t next; // in its bucket, from 1
    int layer;     // the last that any of its shapes so far is drawn in
} SharedPlane;

enum { PLANE_BUCKETS = 1 << 14, LARGEST_PLANES = 4 };

// Starts as all zeros.
typedef struct {
    ARRAY(SharedPlane) planes;
    uint32_t last;
    uint32_t largest[LARGEST_PLANES]; // on the screen, from 1
    uint32_t buckets[PLANE_BUCKETS];
} PlaneSet;

void plane_set_clear(PlaneSet *set);
// Finds the plane that this one is the same as, or adds it. Returns its number, from 1.
uint32_t plane_set_join(PlaneSet *set, const Plane *plane);
void plane_set_find_largest(PlaneSet *set);
