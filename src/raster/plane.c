#include "raster/plane.h"

constexpr float ROUNDING = 2e-6f; // of a position, as a share of its distance from the eye

static double dot(PreciseVector a, PreciseVector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static PreciseVector view_normal(const Projection *projection, const mat4s *model, FbVec3 normal)
{
    FbVec3 along =
        normal.x == 0 && normal.y == 0 ? fb_vec3(1, 0, 0) : fb_vec3(-normal.y, normal.x, 0);
    PreciseVector a = projection_precise_view(projection, model, along, 0);
    PreciseVector b = projection_precise_view(projection, model, fb_cross(normal, along), 0);
    PreciseVector n = { a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
    double length = sqrt(dot(n, n));
    return length > 0 ? (PreciseVector){ n.x / length, n.y / length, n.z / length } : n;
}

static void find_depths(Plane *plane, const Projection *projection, PreciseVector n)
{
    double range = (double)projection->farthest - projection->nearest, scale, middle;
    if (projection->perspective) {
        scale = projection->nearest / plane->offset * (1 + (double)plane->bias);
        middle = -n.z * scale;
    } else {
        scale = -(1 - (double)plane->bias) / (n.z * range);
        middle = projection->farthest / range - plane->offset * scale;
    }
    double per_x = n.x * scale / projection->focal, per_y = -n.y * scale / projection->focal;
    if (!isfinite((float)(per_x + per_y + middle)))
        return;
    plane->faces_eye = fabs(n.x) + fabs(n.y) < ROUNDING;
    plane->per_x = plane->faces_eye ? 0 : per_x;
    plane->per_y = plane->faces_eye ? 0 : per_y;
    plane->constant =
        middle - plane->per_x * projection->center_x - plane->per_y * projection->center_y;
}

Plane plane_make(const Projection *projection, const mat4s *model, FbVec3 point, FbVec3 normal,
                 Sphere bounds)
{
    PreciseVector n = view_normal(projection, model, normal);
    double offset = dot(n, projection_precise_view(projection, model, point, 1));
    if (projection->perspective ? offset > 0 : n.z < 0) {
        n = (PreciseVector){ -n.x, -n.y, -n.z };
        offset = -offset;
    }
    float facing = projection->perspective ? (float)-offset / MAX(fb_length(bounds.center), FLT_MIN)
                                           : (float)n.z;
    // At a slant, the rounding of a position makes more of a difference to depth.
    Plane plane = { { (float)n.x, (float)n.y, (float)n.z },
                    offset,
                    bounds,
                    DEPTH_LEVEL * (SOLID_LEVELS + 1 / MAX(facing, 0.05f)),
                    .is_steep = facing < 0.12f };
    find_depths(&plane, projection, n);
    return plane;
}

// The smaller shape is held against the larger one's plane, which is the better known.
static bool is_same(const Plane *a, const Plane *b)
{
    const Plane *small = a->bounds.radius < b->bounds.radius ? a : b, *large = small == a ? b : a;
    FbVec3 center = small->bounds.center;
    float reach = small->bounds.radius, distance = fb_length(center);
    double apart =
        fb_dot(fb_sub(large->normal, small->normal), center) + small->offset - large->offset;
    float tilt = fb_length(fb_sub(large->normal, small->normal));
    return tilt < 1e-3f &&
           fabs(apart) + tilt * reach <= ROUNDING * (distance + MIN(reach, 8 * distance));
}

void plane_set_clear(PlaneSet *set)
{
    if (set->planes.count > 0)
        memset(set->buckets, 0, sizeof set->buckets);
    set->planes.count = set->last = 0;
}

static uint32_t find_in_bucket(const PlaneSet *set, uint32_t bucket, const Plane *plane)
{
    enum { MOST_TRIED = 8 }; // the latest, so that very many parallel planes take no longer
    uint32_t number = set->buckets[bucket % PLANE_BUCKETS];
    for (int tried = 0; number && tried < MOST_TRIED;
         tried++, number = set->planes.items[number - 1].next) {
        if (is_same(&set->planes.items[number - 1].plane, plane))
            return number;
    }
    return 0;
}

// Equal planes have keys within a half of each other.
static float plane_key(const Plane *plane)
{
    float tilt = fb_dot(plane->normal, fb_vec3(0.61f, 0.37f, 0.83f));
    return 1000 * (100 + tilt + logf(MAX((float)fabs(plane->offset), FLT_MIN)));
}

uint32_t plane_set_join(PlaneSet *set, const Plane *plane)
{
    if (!set->last || !is_same(&set->planes.items[set->last - 1].plane, plane)) {
        float key = plane_key(plane);
        set->last = find_in_bucket(set, (uint32_t)(key - 0.5f), plane)
                        ?: find_in_bucket(set, (uint32_t)(key + 0.5f), plane);
        if (!set->last) {
            uint32_t *bucket = &set->buckets[(uint32_t)key % PLANE_BUCKETS];
            array_push(&set->planes, (SharedPlane){ *plane, .next = *bucket });
            set->last = *bucket = (uint32_t)set->planes.count;
        }
    }
    SharedPlane *shared = &set->planes.items[set->last - 1];
    if (plane->bounds.radius > shared->plane.bounds.radius)
        shared->plane = *plane;
    shared->shape_count++;
    return set->last;
}

static float apparent_size(const PlaneSet *set, uint32_t number)
{
    if (!number)
        return -1;
    Sphere bounds = set->planes.items[number - 1].plane.bounds;
    return bounds.radius / MAX(fb_length(bounds.center), FLT_MIN);
}

void plane_set_find_largest(PlaneSet *set)
{
    memset(set->largest, 0, sizeof set->largest);
    for (uint32_t next = 1; next <= set->planes.count; next++) {
        uint32_t number = next;
        for (int place = 0; place < LARGEST_PLANES; place++) {
            if (apparent_size(set, number) > apparent_size(set, set->largest[place])) {
                uint32_t displaced = set->largest[place];
                set->largest[place] = number;
                number = displaced;
            }
        }
    }
}
