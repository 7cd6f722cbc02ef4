// The matrix and the stack.
#include "canvas/canvas.h"

void fb_push(FbCanvas *c)
{
    if (c->stack.count == MAX_STACK_DEPTH)
        die("fb_push went deeper than the limit of %d; is an fb_pop missing?", MAX_STACK_DEPTH);
    array_push(&c->stack, c->pen);
}

void fb_pop(FbCanvas *c)
{
    canvas_require_no_shape(c, __func__);
    if (c->stack.count == 0)
        die("fb_pop has no matching fb_push");
    c->pen = c->stack.items[--c->stack.count];
}

static void require_usable(const FbCanvas *c, float sum, const char *caller)
{
    canvas_require_no_shape(c, caller);
    require_finite(sum, caller);
}

// Whole turns go first, so that a float holds the rest well however long a scene has run.
static float usable_angle(const FbCanvas *c, double angle, const char *caller)
{
    require_usable(c, (float)angle, caller);
    return (float)(fabs(angle) > 8 * G_PI ? fmod(angle, 2 * G_PI) : angle);
}

void fb_translate(FbCanvas *c, float x, float y, float z)
{
    require_usable(c, x + y + z, __func__);
    c->pen.matrix = glms_translate(c->pen.matrix, (vec3s){ { x, y, z } });
}

void fb_scale(FbCanvas *c, float x, float y, float z)
{
    require_usable(c, x + y + z, __func__);
    c->pen.matrix = glms_scale(c->pen.matrix, (vec3s){ { x, y, z } });
}

void fb_rotate_x(FbCanvas *c, double angle)
{
    c->pen.matrix = glms_rotate_x(c->pen.matrix, usable_angle(c, angle, __func__));
}

void fb_rotate_y(FbCanvas *c, double angle)
{
    c->pen.matrix = glms_rotate_y(c->pen.matrix, usable_angle(c, angle, __func__));
}

void fb_rotate_z(FbCanvas *c, double angle)
{
    c->pen.matrix = glms_rotate_z(c->pen.matrix, usable_angle(c, angle, __func__));
}

void fb_rotate(FbCanvas *c, double angle, FbVec3 axis)
{
    require_usable(c, fb_length(axis), __func__);
    if (fb_length(axis) == 0)
        die("%s was given an axis of no length", __func__);
    c->pen.matrix =
        glms_rotate(c->pen.matrix, usable_angle(c, angle, __func__), to_cglm(fb_normalize(axis)));
}

void fb_aim(FbCanvas *c, FbVec3 position, FbVec3 direction)
{
    require_usable(c, fb_length(position) + fb_length(direction), __func__);
    if (fb_length(direction) == 0)
        die("%s was given a direction of no length", __func__);
    fb_translate(c, position.x, position.y, position.z);
    // The shortest turn, so that things do not roll. Straight down, any level axis will do.
    FbVec3 axis = fb_vec3(direction.z, 0, -direction.x);
    fb_rotate(c, atan2f(fb_length(axis), direction.y),
              fb_length(axis) > 0 ? axis : fb_vec3(1, 0, 0));
}

void fb_camera_space(FbCanvas *c)
{
    canvas_require_frame(c, __func__);
    canvas_require_no_shape(c, __func__);
    c->pen.matrix = glms_mat4_inv(c->list->camera.view);
    c->pen.in_camera_space = true;
    c->pen.y_down = false;
}

void fb_top_left(FbCanvas *c)
{
    canvas_require_frame(c, __func__);
    if (c->pen.y_down)
        die("%s was called twice; y points down already", __func__);
    fb_translate(c, -fb_width(c) / 2, fb_height(c) / 2, 0);
    fb_scale(c, 1, -1, 1);
    c->pen.y_down = true;
}

void fb_camera_top_left(FbCanvas *c)
{
    fb_camera_2d(c);
    c->pen.matrix = glms_mat4_identity();
    c->pen.y_down = c->pen.in_camera_space = false;
    fb_top_left(c);
}
