// Placing lights. The lighting itself is in shaders/lighting.glsl.
#include "canvas/canvas.h"

static Lighting *change_lighting(FbCanvas *c, FbColor color, const char *caller)
{
    canvas_require_frame(c, caller);
    require_finite_color(color, caller);
    c->lights.is_lit = true;
    c->lights.number = 0;
    return &c->lights.lighting;
}

static LightSource *add_light(FbCanvas *c, FbColor color, const char *caller)
{
    Lighting *lighting = change_lighting(c, color, caller);
    if (lighting->light_count == MAX_LIGHTS)
        die("%s would pass the limit of %d lights", caller, MAX_LIGHTS);
    c->lights.in_camera_space |= (uint32_t)c->pen.in_camera_space << lighting->light_count;
    LightSource *light = &lighting->lights[lighting->light_count++];
    *light = (LightSource){ .color = color_vector(color), .rim_cosine = -1 };
    return light;
}

static LightSource *add_local_light(FbCanvas *c, FbColor color, FbVec3 position, const char *caller)
{
    require_finite_vector(position, caller);
    LightSource *light = add_light(c, color, caller);
    light->position = transform_point(&c->pen.matrix, position);
    light->is_local = 1;
    light->linear_falloff = c->lights.linear_falloff;
    light->quadratic_falloff = c->lights.quadratic_falloff;
    return light;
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
    add_light(c, color, __func__)->position = fb_times(world_direction(c, direction, __func__), -1);
}

void fb_point_light(FbCanvas *c, FbColor color, FbVec3 position)
{
    add_local_light(c, color, position, __func__);
}

void fb_spot_light(FbCanvas *c, FbSpot spot)
{
    require_finite(spot.angle + spot.concentration, __func__);
    if (spot.angle < 0 || spot.angle > FB_PI / 2 || spot.concentration < 0)
        die("%s needs an angle in 0..pi/2 and a concentration of 0 or more", __func__);
    LightSource *light = add_local_light(c, spot.color, spot.position, __func__);
    light->axis = world_direction(c, spot.direction, __func__);
    light->rim_cosine = cosf(spot.angle > 0 ? spot.angle : FB_PI / 4);
    light->concentration = spot.concentration;
}

void fb_light_falloff(FbCanvas *c, float linear, float quadratic)
{
    canvas_require_frame(c, __func__);
    require_finite(linear + quadratic, __func__);
    if (linear < 0 || quadratic < 0)
        die("%s was given a negative number", __func__);
    c->lights.linear_falloff = linear;
    c->lights.quadratic_falloff = quadratic;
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
    c->lights = (LightState){};
}

void canvas_move_lights(FbCanvas *c, const mat4s *motion)
{
    Lighting *lighting = &c->lights.lighting;
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        LightSource *light = &lighting->lights[i];
        if (!(c->lights.in_camera_space >> i & 1))
            continue;
        light->position =
            (light->is_local != 0 ? transform_point : transform_direction)(motion, light->position);
        light->axis = transform_direction(motion, light->axis);
        c->lights.number = 0;
    }
}
