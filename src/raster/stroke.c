#include "raster/stroke.h"

// A stroke faces the eye, so a slanted surface that it lies on would bury half of it. It is brought
// toward the eye by about its own half width, which may in turn take it through a wall just before
// it. Where the surface or the wall is one of the frame's largest planes, both come out exactly.
void stroke_find_lift(Stroke *stroke)
{
    const Builder *builder = stroke->builder;
    const Projection *projection = &builder->view->projection;
    float half_width = stroke->style.half_width;
    bool has_faces = builder->seen.traits && builder->seen.traits->has_faces;
    stroke->bias = 0;
    stroke->lift = 1.4f * (half_width + 0.25f) / projection->focal;
    if (projection->perspective)
        stroke->lift = MIN(stroke->lift, 0.5f);
    stroke->lies_in_plane =
        builder->plane && !builder->plane->is_steep && builder->plane->constant != 0;

    stroke->nearest = has_faces ? INFINITY : 0; // its own faces are all that it has to clear
    for (size_t i = 0; has_faces && i < builder->placed->positions.count; i++)
        stroke->nearest = MIN(stroke->nearest, -builder->placed->positions.items[i].z);
    stroke->nearest =
        MAX(stroke->nearest * (1 - 4 * SOLID_LEVELS * DEPTH_LEVEL), 1.001f * projection->nearest);
}

static bool rests_on(const Stroke *stroke, const Plane *plane)
{
    const Projection *projection = &stroke->builder->view->projection;
    float pixels = MAX(stroke->style.half_width, 1) / projection->focal;
    array_each (vertex, &stroke->builder->polyline) {
        if (fabsf(plane_height(plane, vertex->at)) >
            pixels * fabsf(projection_divisor(projection, -vertex->at.z)))
            return false;
    }
    return !plane->faces_eye;
}

bool stroke_rests_on_plane(const Stroke *stroke)
{
    const PlaneSet *set = &stroke->builder->view->planes;
    const MeshTraits *traits = stroke->builder->seen.traits;
    // A thin outline is hardly buried by its own faces.
    if (traits && traits->has_faces && stroke->style.half_width <= 1)
        return false;
    for (int i = 0; i < LARGEST_PLANES && set->largest[i]; i++) {
        if (rests_on(stroke, &set->planes.items[set->largest[i] - 1].plane))
            return true;
    }
    return false;
}

static float keep_to_planes(const Stroke *stroke, FbVec3 point, float x, float y, float depth)
{
    enum { STEEPEST = 8 }; // in half widths of depth, for each half width across
    const View *view = stroke->builder->view;
    const Projection *projection = &view->projection;
    FbVec3 at = projection_from_screen(projection, point);
    float reach = STEEPEST * (stroke->style.half_width + 1) *
                  projection_divisor(projection, point.z) / projection->focal;
    // To clear what it lies on, which counts for more than a wall beside it. A stroke that only
    // ends on a floor is not lifted, or it would come through the solid that stands there.
    float least = 0;
    for (int i = 0; i < LARGEST_PLANES && view->planes.largest[i]; i++) {
        const Plane *plane = &view->planes.planes.items[view->planes.largest[i] - 1].plane;
        float height = plane_height(plane, at);
        if (height < -reach || height > reach ||
            fb_length(fb_sub(at, plane->bounds.center)) > plane->bounds.radius + reach)
            continue;
        float there = projection_distance(projection, MAX(plane_depth(plane, x, y), 0));
        there = fb_clamp(there, MAX(point.z - reach, stroke->nearest), point.z + reach);
        // A mark's quad grows by up to half a pixel, and keeps its depths.
        float slack = (float)(fabs(plane->per_x) + fabs(plane->per_y)),
              clearance = 32 * DEPTH_LEVEL;
        if (height < -reach / 1000)
            depth = MIN(depth, MAX(projection_depth(projection, there * (1 + clearance)) - slack,
                                   depth / 2));
        else if (stroke->builder->polyline_rests)
            least = MAX(least, projection_depth(projection, there * (1 - clearance)) + slack);
    }
    return MIN(MAX(depth, least), 1);
}

float stroke_depth(const void *context, FbVec3 point, float x, float y)
{
    const Stroke *stroke = context;
    const Builder *builder = stroke->builder;
    const Projection *projection = &builder->view->projection;
    if (stroke->lies_in_plane)
        return fb_clamp(plane_depth(builder->plane, x, y), 1e-12f, 1);
    float lifted = point.z - stroke->lift * projection_divisor(projection, point.z);
    float depth = projection_depth(projection, MAX(lifted, stroke->nearest) * (1 - stroke->bias));
    return builder->polyline_rests ||
                   (builder->view->planes.largest[0] && stroke->style.half_width > 1)
               ? keep_to_planes(stroke, point, x, y, depth)
               : depth;
}
