// Placing lights. The lighting itself is in shaders/lighting.glsl.
#include "canvas/canvas.h"

static Lighting *change_lighting(FbCanvas *c, FbColor color, const char *caller)
{
    canvas_require_frame(c, caller);
    require_finite_color(color, caller);
    c->is_lit = c->lighting_changed = true;
    return &c->lighting;
}

static Lamp *add_lamp(FbCanvas *c, FbColor color, const char *caller)
{
    Lighting *lighting = change_lighting(c, color, caller);
    if (lighting->lamp_count == MAX_LIGHTS)
        die("%s would pass the limit of %d lights", caller, MAX_LIGHTS);
    Lamp *lamp = &lighting->lamps[lighting->lamp_count++];
    *lamp = (Lamp){ .color = color_vector(color), .rim_cosine = -1 };
    return lamp;
}

static Lamp *add_local_lamp(FbCanvas *c, FbColor color, FbVec3 position, const char *caller)
{
    require_finite_vector(position, caller);
    Lamp *lamp = add_lamp(c, color, caller);
    lamp->position = transform_point(&c->pen.matrix, position);
    lamp->is_local = 1;
    lamp->linear_falloff = c->linear_falloff;
    lamp->quadratic_falloff = c->quadratic_falloff;
    return lamp;
}

static FbVec3 world_direction(const FbCanvas *c, FbVec3 direction, const char *caller)
{
    require_finite_vector(direction, caller);
    FbVec3 result = fb_normalize(transform_direction(&c->pen.matrix, direction));
    if (is_zero(result))
        die("%s was given a direction of no length", caller);
    return result;
}

void fb_ambient_light(FbCanvas *c, FbColor color)
{
    Lighting *lighting = change_lighting(c, color, __func__);
    lighting->ambient = fb_add(lighting->ambient, color_vector(color));
}

void fb_directional_light(FbCanvas *c, FbColor color, FbVec3 direction)
{
    add_lamp(c, color, __func__)->position = fb_times(world_direction(c, direction, __func__), -1);
}

void fb_point_light(FbCanvas *c, FbColor color, FbVec3 position)
{
    add_local_lamp(c, color, position, __func__);
}

void fb_spot_light(FbCanvas *c, FbSpot spot)
{
    require_finite(spot.angle + spot.concentration, __func__);
    if (spot.angle < 0 || spot.angle > FB_PI / 2 || spot.concentration < 0)
        die("%s needs an angle in 0..pi/2 and a concentration of 0 or more", __func__);
    Lamp *lamp = add_local_lamp(c, spot.color, spot.position, __func__);
    lamp->axis = world_direction(c, spot.direction, __func__);
    lamp->rim_cosine = cosf(spot.angle > 0 ? spot.angle : FB_PI / 4);
    lamp->concentration = spot.concentration;
}

void fb_light_falloff(FbCanvas *c, float linear, float quadratic)
{
    canvas_require_frame(c, __func__);
    require_finite(linear + quadratic, __func__);
    if (linear < 0 || quadratic < 0)
        die("%s was given a negative number", __func__);
    c->linear_falloff = linear;
    c->quadratic_falloff = quadratic;
}

void fb_lights(FbCanvas *c)
{
    fb_ambient_light(c, fb_gray(0.5f));
    fb_push(c);
    fb_camera_space(c);
    fb_directional_light(c, fb_gray(0.5f), fb_vec3(0, 0, -1));
    fb_pop(c);
}

void fb_no_lights(FbCanvas *c)
{
    canvas_require_frame(c, __func__);
    c->lighting = (Lighting){ 0 };
    c->is_lit = false;
    c->linear_falloff = c->quadratic_falloff = 0;
}
