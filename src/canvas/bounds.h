// A sphere around an item. These are inline because every item of every frame needs them.
#pragma once

#include "base/error.h"
#include "base/simd.h"
#include "canvas/draw_list.h"

typedef struct {
    FbVec3 center;
    float radius;
} Sphere;

static inline Sphere sphere_around(FbVec3 low, FbVec3 high)
{
    return (Sphere){ fb_between(low, high, 0.5f), fb_length(fb_sub(high, low)) / 2 };
}

// Holds the item's own geometry, before its matrix and without its stroke's width.
INLINE Sphere item_bounds(const DrawList *list, const Item *item)
{
    const DrawTables *tables = list->tables;
    if (item->kind == ITEM_MESH) {
        const MeshTraits *traits = store_traits(tables->meshes, item->mesh);
        return (Sphere){ traits->center, traits->radius };
    }
    if (item->kind == ITEM_LINE) {
        const FbVec3 *at = tables->points.items + item->points.first,
                     *end = at + item->points.count;
        FbVec3 low = *at, high = low;
        while (++at < end) {
            low = fb_vec3(MIN(low.x, at->x), MIN(low.y, at->y), MIN(low.z, at->z));
            high = fb_vec3(MAX(high.x, at->x), MAX(high.y, at->y), MAX(high.z, at->z));
        }
        return item->points.count == 1 ? (Sphere){ low, 0 } : sphere_around(low, high);
    }
    if (item->kind == ITEM_CONTOURS) {
        const Extent *extent = &tables->extents.items[item->extent];
        return sphere_around(fb_vec3(extent->low.x, extent->low.y, 0),
                             fb_vec3(extent->high.x, extent->high.y, 0));
    }
    FbVec3 half = { fabsf(item->box.half_width), fabsf(item->box.half_height), 0 };
    return (Sphere){ { item->box.x, item->box.y, 0 },
                     item->kind == ITEM_ELLIPSE ? MAX(half.x, half.y) : fb_length(half) };
}

// Through a matrix, with its matrix_stretch(). Ends the render if the result is not finite.
INLINE Sphere sphere_stretch(Sphere sphere, const mat4s *matrix, float stretch)
{
    Sphere result = { transform_point(matrix, sphere.center),
                      sphere.radius > 0 ? 1.001f * stretch * sphere.radius : 0 };
    if (!isfinite(fb_dot(result.center, result.center) + result.radius * result.radius))
        die("a shape is moved or scaled to infinity, or beyond the limit of 1e18 units");
    return result;
}

static inline Sphere sphere_transform(Sphere sphere, const mat4s *matrix)
{
    return sphere_stretch(sphere, matrix, matrix_stretch(matrix));
}
