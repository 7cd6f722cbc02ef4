#include "raster/projection.h"

Projection projection_make(const RasterPass *pass)
{
    const Camera *camera = pass->camera;
    bool perspective = camera->tan_half_fov > 0;
    Projection projection = {
        .view = camera->view,
        .perspective = perspective,
        .focal =
            (float)pass->size.height / (perspective ? 2 * camera->tan_half_fov : camera->height),
        .center_x = (float)pass->size.width / 2,
        .center_y = (float)pass->size.height / 2,
        .nearest = camera->nearest,
        .farthest = INFINITY,
        .size = pass->size,
    };
    if (camera->aperture > 0) {
        // Looking from elsewhere on the lens shears the world about the plane in focus.
        mat4s shear = GLMS_MAT4_IDENTITY_INIT;
        shear.m30 = -pass->offset.lens_x * camera->aperture / 2;
        shear.m31 = -pass->offset.lens_y * camera->aperture / 2;
        shear.m20 = shear.m30 / camera->focus;
        shear.m21 = shear.m31 / camera->focus;
        projection.view = glms_mat4_mul(shear, camera->view);
    }
    return projection;
}

static PreciseVector transform(const mat4s *m, PreciseVector v, double weight)
{
    return (PreciseVector){ m->m00 * v.x + m->m10 * v.y + m->m20 * v.z + m->m30 * weight,
                            m->m01 * v.x + m->m11 * v.y + m->m21 * v.z + m->m31 * weight,
                            m->m02 * v.x + m->m12 * v.y + m->m22 * v.z + m->m32 * weight };
}

PreciseVector projection_precise_view(const Projection *projection, const mat4s *model, FbVec3 v,
                                      double weight)
{
    return transform(&projection->view, transform(model, (PreciseVector){ v.x, v.y, v.z }, weight),
                     weight);
}
