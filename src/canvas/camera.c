// From the camera that a scene describes, and the user's --orbit and --zoom, to a view matrix.
#include "canvas/layers.h"

constexpr float DEFAULT_FOV = FB_PI / 3;

static void require_sound(const FbCamera *camera)
{
    FbVec3 gaze = fb_sub(camera->target, camera->eye);
    require_finite(fb_length(gaze) + fb_length(camera->up) + camera->fov + camera->height +
                       camera->nearest + camera->aperture + camera->focus,
                   "fb_camera");
    if (fb_length(gaze) == 0)
        die("fb_camera: the eye is at the target, so it looks nowhere");
    if (fb_length(fb_cross(fb_normalize(gaze), fb_normalize(camera->up))) < 1e-6f)
        die("fb_camera: it looks along its up vector; set .up to point another way");
    if (camera->fov <= 0 || camera->fov >= FB_PI)
        die("fb_camera: a fov of %g is outside 0..pi; it is in radians", camera->fov);
    if (camera->height < 0 || camera->nearest < 0 || camera->aperture < 0 || camera->focus < 0)
        die("fb_camera: height, nearest, aperture and focus cannot be negative");
    if (camera->height > 0 && camera->aperture > 0)
        die("fb_camera: an orthographic camera has no aperture");
}

static FbCamera with_defaults(FbCamera camera, float scene_height)
{
    if (camera.fov == 0)
        camera.fov = DEFAULT_FOV;
    if (is_zero(camera.up))
        camera.up.y = 1;
    if (is_zero(camera.eye) && is_zero(camera.target))
        camera.eye.z = scene_height / 2 / tanf(camera.fov / 2);
    return camera;
}

// Newer cglm takes a short vector for zero. Scaling by a power of two changes no rounding.
static vec3s near_unit_length(FbVec3 v)
{
    return to_cglm(fb_times(v, ldexpf(1, -ilogbf(fmaxf(fb_length(v), FLT_MIN)))));
}

static mat4s view_of(const FbCamera *camera)
{
    mat4s view =
        glms_lookat(glms_vec3_zero(), near_unit_length(fb_sub(camera->target, camera->eye)),
                    near_unit_length(camera->up));
    view.col[3] = glms_vec4(to_cglm(transform_direction(&view, fb_times(camera->eye, -1))), 1);
    return view;
}

// Turns the world about the target the opposite way, so that the camera can pass over the poles.
static mat4s orbit(const FbCamera *camera, Viewpoint viewpoint, float distance, float new_distance)
{
    mat4s view = view_of(camera);
    if (viewpoint.yaw == 0 && viewpoint.pitch == 0 && new_distance == distance)
        return view;
    FbVec3 up = transform_direction(&view, fb_normalize(camera->up));
    mat4s turn = glms_translate_make((vec3s){ { 0, 0, -new_distance } });
    turn = glms_rotate_x(turn, viewpoint.pitch);
    turn = glms_rotate(turn, -viewpoint.yaw, to_cglm(up));
    turn = glms_translate_z(turn, distance);
    return glms_mat4_mul(turn, view);
}

// What was placed by the camera's own axes stays with the camera.
static void follow_camera(FbCanvas *c, const mat4s *old_view)
{
    mat4s motion = glms_mat4_mul(glms_mat4_inv(c->list->camera.view), *old_view);
    canvas_move_lights(c, &motion);
    canvas_keep_gradients(c, old_view);
    if (c->pen.in_camera_space)
        c->pen.matrix = glms_mat4_mul(motion, c->pen.matrix);
}

void fb_camera(FbCanvas *c, FbCamera camera)
{
    canvas_require_frame(c, __func__);
    if (c->list->items.count > 0)
        die("the camera must be set before anything is drawn; for a second one, use fb_layer_begin");
    camera = with_defaults(camera, c->viewpoint.height);
    require_sound(&camera);

    bool orthographic = camera.height > 0;
    float distance = fb_length(fb_sub(camera.target, camera.eye));
    float new_distance = orthographic ? distance : distance / c->viewpoint.zoom;
    // The same things stay in focus when the camera moves in.
    float focus = (camera.focus > 0 ? camera.focus - distance : 0) + new_distance;
    if (camera.aperture > 0 && focus <= 0)
        die("--zoom has moved the camera past the depth that it is focused on");
    mat4s old_view = c->list->camera.view;
    c->list->camera = (Camera){
        .view = orbit(&camera, c->viewpoint, distance, new_distance),
        .tan_half_fov = orthographic ? 0 : tanf(camera.fov / 2),
        .height = camera.height / c->viewpoint.zoom,
        .nearest = camera.nearest > 0 ? camera.nearest : new_distance / 1000,
        .aperture = camera.aperture,
        .focus = focus,
    };
    // The order that came with a flat camera must not stay on in a layer that has another.
    if (c->lists_in_use > 1 && c->list->order == FB_ORDER_PAINTER)
        c->list->order = FB_ORDER_DEPTH;
    follow_camera(c, &old_view);
}

void fb_camera_2d(FbCanvas *c)
{
    canvas_require_frame(c, __func__);
    Viewpoint viewpoint = c->viewpoint;
    if (layers_are_over_depth(c)) { // an overlay has nothing to do with the world under it
        c->viewpoint.yaw = c->viewpoint.pitch = 0;
        c->viewpoint.zoom = 1;
        if (c->list->order != FB_ORDER_PAINTER) {
            c->pen.matrix = glms_mat4_identity();
            c->pen.in_camera_space = c->pen.y_down = false;
            c->list->fog = (Fog){};
            fb_no_lights(c);
        }
    }
    // Far enough back that solids and --orbit are not cut off.
    fb_camera(c, (FbCamera){ .eye = { 0, 0, 16 * fb_height(c) }, .height = fb_height(c) });
    fb_order(c, FB_ORDER_PAINTER);
    c->viewpoint = viewpoint;
}

float fb_view_depth(const FbCanvas *c, FbVec3 point)
{
    canvas_require_frame(c, __func__);
    return -transform_point(&c->list->camera.view, transform_point(&c->pen.matrix, point)).z;
}

float canvas_pixels_per_unit(const FbCanvas *c, FbVec3 point, float radius)
{
    const Camera *camera = &c->list->camera;
    float stretch = matrix_stretch(&c->pen.matrix), height = camera->height;
    if (height == 0) {
        // What comes very near is mostly out of sight, and must not ask for endless detail.
        float depth = fb_view_depth(c, point), reach = stretch * radius;
        height =
            2 * camera->tan_half_fov * MAX(MAX(fabsf(depth) - reach, reach / 16), camera->nearest);
    }
    return stretch / height * c->viewpoint.height * c->viewpoint.pixel_scale;
}
