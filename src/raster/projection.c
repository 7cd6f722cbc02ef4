#include "raster/projection.h"

#include "canvas/store.h"

Bounds bounds_of_item(const Item *item, const mat4s *model_view)
{
    // Gershgorin's bound on the largest stretch. It is exact for axes at right angles.
    FbVec3 x = matrix_axis(model_view, 0), y = matrix_axis(model_view, 1);
    FbVec3 z = matrix_axis(model_view, 2);
    float xy = fabsf(fb_dot(x, y)), yz = fabsf(fb_dot(y, z)), zx = fabsf(fb_dot(z, x));
    float stretch =
        MAX(fb_dot(x, x) + xy + zx, MAX(fb_dot(y, y) + xy + yz, fb_dot(z, z) + yz + zx));

    const MeshTraits *traits = store_traits(item_mesh(item));
    Bounds bounds = { transform_point(model_view, traits->center),
                      1.001f * sqrtf(stretch) * traits->radius };
    if (!isfinite(fb_length(bounds.center) + bounds.radius * bounds.radius))
        die("a shape is moved or scaled to infinity, or beyond the limit of 1e18 units");
    return bounds;
}

static float farthest_depth(const DrawList *list)
{
    float farthest = 2 * list->camera.nearest;
    array_each (item, &list->items) {
        mat4s model_view = glms_mat4_mul(list->camera.view, item->model);
        Bounds bounds = bounds_of_item(item, &model_view);
        farthest = MAX(farthest, bounds.radius - bounds.center.z);
    }
    return 1.01f * farthest;
}

Projection projection_make(const DrawList *list, Size size, float pixel_scale, int samples,
                           SampleOffset aim)
{
    const Camera *camera = &list->camera;
    bool perspective = camera->tan_half_fov > 0;
    Projection projection = {
        .view = camera->view,
        .perspective = perspective,
        .focal = (float)size.height / (perspective ? 2 * camera->tan_half_fov : camera->height),
        .center_x = (float)size.width / 2 - aim.shift_x,
        .center_y = (float)size.height / 2 - aim.shift_y,
        .nearest = camera->nearest,
        .farthest = perspective ? INFINITY : farthest_depth(list),
        .size = size,
        .grid = aim.grid,
        .pixel_scale = pixel_scale,
        .samples = samples,
    };
    if (camera->aperture > 0) {
        // Looking from elsewhere on the lens shears the world about the plane in focus.
        mat4s shear = GLMS_MAT4_IDENTITY_INIT;
        shear.m30 = -aim.lens_x * camera->aperture / 2;
        shear.m31 = -aim.lens_y * camera->aperture / 2;
        shear.m20 = shear.m30 / camera->focus;
        shear.m21 = shear.m31 / camera->focus;
        projection.view = glms_mat4_mul(shear, camera->view);
    }
    return projection;
}

mat4s projection_matrix(const Projection *projection, float left, float top, float side)
{
    // GL's y is the frame's, so that rows are read back top first.
    float x = 2 * (projection->center_x - left) / side - 1;
    float y = 2 * (projection->center_y - top) / side - 1;
    mat4s matrix = GLMS_MAT4_ZERO_INIT;
    matrix.m00 = 2 * projection->focal / side;
    matrix.m11 = -matrix.m00;
    if (projection->perspective) {
        matrix.col[2] = (vec4s){ { -x, -y, 0, -1 } };
        matrix.m32 = projection->nearest;
    } else {
        matrix.m22 = 1 / (projection->farthest - projection->nearest);
        matrix.col[3] = (vec4s){ { x, y, projection->farthest * matrix.m22, 1 } };
    }
    return matrix;
}

float projection_distance(const Projection *projection, float stored_depth)
{
    if (stored_depth == 0)
        return INFINITY;
    return projection->perspective
               ? projection->nearest / stored_depth
               : fb_lerp(projection->farthest, projection->nearest, stored_depth);
}

static bool within_sides(const Projection *projection, Bounds bounds, float offset, float pixels)
{
    float slope = pixels / projection->focal;
    if (!projection->perspective)
        return fabsf(offset) - bounds.radius <= slope;
    return fabsf(offset) + slope * bounds.center.z <= bounds.radius * sqrtf(1 + slope * slope);
}

bool projection_may_see(const Projection *projection, Bounds bounds, float margin)
{
    margin += 1; // a pass may be shifted
    return bounds.radius - bounds.center.z >= projection->nearest &&
           within_sides(projection, bounds, bounds.center.x,
                        (float)projection->size.width / 2 + margin) &&
           within_sides(projection, bounds, bounds.center.y,
                        (float)projection->size.height / 2 + margin);
}
