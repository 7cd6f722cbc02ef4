#include "mesh/traits.h"

#include "base/error.h"

static bool is_faceted(const Mesh *mesh)
{
    array_each (triangle, &mesh->triangles) {
        FbVec3 first = mesh->vertices.items[triangle->corner[0]].normal;
        for (int i = 1; i < 3; i++) {
            if (!is_zero(fb_sub(mesh->vertices.items[triangle->corner[i]].normal, first)))
                return false;
        }
    }
    return true;
}

static bool lies_within(const Mesh *mesh, FbVec3 point, FbVec3 normal, float distance)
{
    array_each (vertex, &mesh->vertices) {
        if (fabsf(fb_dot(fb_sub(vertex->position, point), normal)) > distance)
            return false;
    }
    return true;
}

// From the vertex that lies farthest from a line, or from `origin` itself if `along` is zero.
static FbVec3 farthest_offset(const Mesh *mesh, FbVec3 origin, FbVec3 along)
{
    FbVec3 farthest = {};
    array_each (vertex, &mesh->vertices) {
        FbVec3 offset = fb_sub(vertex->position, origin);
        offset = fb_sub(offset, fb_times(along, fb_dot(offset, along)));
        if (fb_dot(offset, offset) > fb_dot(farthest, farthest))
            farthest = offset;
    }
    return fb_normalize(farthest);
}

static FbVec3 plane_normal(const Mesh *mesh, const MeshTraits *traits, FbVec3 extent)
{
    if (mesh->triangles.count == 0)
        return (FbVec3){};
    if (extent.x == 0 || extent.y == 0 || extent.z == 0)
        return extent.z == 0 ? fb_vec3(0, 0, 1) : fb_vec3(extent.y != 0, extent.y == 0, 0);
    // One triangle's normal is rough, but turns most meshes away after a few vertices.
    FbVec3 origin = traits->plane_point;
    FbVec3 rough = fb_normalize(mesh_face_normal(mesh, mesh->triangles.items));
    if (!lies_within(mesh, origin, rough, traits->radius / 100))
        return (FbVec3){};
    FbVec3 along = farthest_offset(mesh, origin, (FbVec3){});
    FbVec3 normal = fb_normalize(fb_cross(along, farthest_offset(mesh, origin, along)));
    float rounding = 1e-6f * (traits->radius + fb_length(traits->center));
    return lies_within(mesh, origin, normal, rounding) ? normal : (FbVec3){};
}

MeshTraits mesh_traits(const Mesh *mesh)
{
    const float leeway = 1e-4f; // for texture coordinates that are 0 or 1 but for rounding
    MeshTraits traits = { .least_alpha = 1,
                          .one_color = true,
                          .has_faces = mesh->triangles.count > 0,
                          .faceted = is_faceted(mesh),
                          .repeats_u = mesh->flags & MESH_SEAM_U,
                          .repeats_v = mesh->flags & MESH_SEAM_V };
    if (mesh->vertices.count == 0)
        return traits;
    const Vertex *first = mesh->vertices.items;
    vec3s low = to_cglm(first->position), high = low;
    array_each (vertex, &mesh->vertices) {
        low = glms_vec3_minv(low, to_cglm(vertex->position));
        high = glms_vec3_maxv(high, to_cglm(vertex->position));
        traits.least_alpha = MIN(traits.least_alpha, vertex->color.a);
        traits.most_alpha = MAX(traits.most_alpha, vertex->color.a);
        traits.one_color &= color_equal(vertex->color, first->color);
        traits.repeats_u |= fabsf(vertex->u - 0.5f) > 0.5f + leeway;
        traits.repeats_v |= fabsf(vertex->v - 0.5f) > 0.5f + leeway;
    }
    array_each (polyline, &mesh->polylines)
        *(polyline->kind == POLYLINE_LINE ? &traits.has_lines : &traits.has_outlines) = true;

    traits.center = fb_between(from_cglm(low), from_cglm(high), 0.5f);
    traits.half_size = fb_sub(from_cglm(high), traits.center);
    float farthest = 0;
    array_each (vertex, &mesh->vertices) {
        FbVec3 offset = fb_sub(vertex->position, traits.center);
        farthest = MAX(farthest, fb_dot(offset, offset));
    }
    traits.radius = sqrtf(farthest);
    if (!isfinite(traits.radius + fb_dot(traits.center, traits.center)))
        die("a shape reaches to infinity, or beyond the limit of 1e18 units");
    traits.plane_point = first->position;
    traits.plane_normal = plane_normal(mesh, &traits, from_cglm(glms_vec3_sub(high, low)));
    return traits;
}
