#include "canvas/screen.h"

// Output pixels. Steps lie inside their curve, so a coarser one would thin small letters.
constexpr float CURVE_TOLERANCE = 0.04f;

ScreenMap canvas_screen_map(const FbCanvas *c)
{
    const Camera *camera = &c->list->camera;
    mat4s matrix = glms_mat4_mul(camera->view, c->pen.matrix);
    bool is_flat = camera->height > 0;
    float scale = c->viewpoint.height / (is_flat ? camera->height : 2 * camera->tan_half_fov);
    FbVec3 columns[4];
    for (int i = 0; i < 4; i++) {
        FbVec3 axis = matrix_axis(&matrix, i);
        columns[i] = fb_vec3(scale * axis.x, scale * axis.y, is_flat ? (float)(i == 3) : -axis.z);
    }
    return (ScreenMap){ { columns[0], columns[1], columns[2] },
                        columns[3],
                        is_flat ? 0.5f : camera->nearest,
                        (float)MAX(c->viewpoint.output.width, c->viewpoint.output.height) /
                            c->viewpoint.pixel_scale,
                        c->viewpoint.pixel_scale,
                        c->viewpoint.output };
}

bool screen_is_affine(const ScreenMap *map)
{
    float tilt = fabsf(map->axes[0].z) + fabsf(map->axes[1].z);
    return tilt * map->reach <= 1e-4f * (fb_length(map->axes[0]) + fb_length(map->axes[1]));
}

// Of the linear map whose columns are x and y.
static void singular_values(FbPoint x, FbPoint y, float *least, float *most)
{
    float turn = point_length((FbPoint){ x.x + y.y, x.y - y.x }) / 2;
    float mirror = point_length((FbPoint){ x.x - y.y, x.y + y.x }) / 2;
    *least = fabsf(turn - mirror);
    *most = turn + mirror;
}

static FbPoint flat_part(FbVec3 v)
{
    return (FbPoint){ v.x, v.y };
}

bool screen_is_conformal(const ScreenMap *map)
{
    float least = 0, most = 0;
    singular_values(flat_part(map->axes[0]), flat_part(map->axes[1]), &least, &most);
    return screen_is_affine(map) && least >= 0.9999f * most;
}

Affine screen_to_pixels(const ScreenMap *map)
{
    float scale = map->pixel_scale / map->origin.z;
    return (Affine){ { scale * map->axes[0].x, -scale * map->axes[0].y },
                     { scale * map->axes[1].x, -scale * map->axes[1].y },
                     { (float)map->output.width / 2 + scale * map->origin.x,
                       (float)map->output.height / 2 - scale * map->origin.y } };
}

static bool is_between_pixels(float place, int size)
{
    return place < 0 || place > (float)size || fabsf(place - roundf(place)) < 1e-3f;
}

bool screen_fits_pixels(const ScreenMap *map, FbBox box)
{
    Affine matrix = screen_to_pixels(map);
    FbPoint from = affine_apply(&matrix, (FbPoint){ box.x, box.y });
    FbPoint to = affine_apply(&matrix, (FbPoint){ box.x + box.width, box.y + box.height });
    return screen_is_affine(map) && matrix.x.y == 0 && matrix.y.x == 0 &&
           is_between_pixels(from.x, map->output.width) &&
           is_between_pixels(to.x, map->output.width) &&
           is_between_pixels(from.y, map->output.height) &&
           is_between_pixels(to.y, map->output.height);
}

float screen_scale(const ScreenMap *map, FbBox box)
{
    float least = 0, most = 0;
    singular_values(flat_part(map->axes[0]), flat_part(map->axes[1]), &least, &most);
    float middle = screen_project(map, fb_vec3(box.x + box.width / 2, box.y + box.height / 2, 0)).z;
    float spread = (fabsf(map->axes[0].z * box.width) + fabsf(map->axes[1].z * box.height)) / 2;
    // What comes very near is mostly out of sight, and must not ask for endless detail.
    return most / MAX(MAX(fabsf(middle) - spread, spread / 64), map->least_w);
}

float screen_tolerance(const ScreenMap *map, FbBox box)
{
    return CURVE_TOLERANCE / MAX(screen_scale(map, box) * map->pixel_scale, 1e-30f);
}
