// The lights, in view space, and Blinn-Phong lighting on encoded sRGB values. The vertex stage or the
// fragment stage calls it.

// fb_material: ambient (already lit), diffuse, specular and shininess, emissive. Under FB_PHYSICAL
// all colours are linear, and there is only the ambient light beside the exposure.
// fb_lights has four to a light: its colour and linear falloff; its position, or the way to it;
// its axis and the cosine of its rim; its concentration and quadratic falloff.

vec3 fb_to_eye(vec3 position)
{
    return FB_ORTHOGRAPHIC == 1 ? vec3(0.0, 0.0, 1.0) : normalize(-position);
}

#if FB_LIGHTS > 0
// What arrives from each light, and the way to it.
void fb_incoming(vec3 position, vec3 normal, out vec3 colors[FB_LIGHTS], out vec3 directions[FB_LIGHTS])
{
    for (int i = 0; i < 4 * FB_LIGHTS; i += 4) {
        vec3 color = fb_lights[i].rgb;
        vec3 to_light = fb_lights[i + 1].xyz;
        int bit = 1 << (i / 4); // once the loop is unrolled, these tests cost nothing
        if ((FB_LOCALS & bit) != 0) {
            to_light -= position;
            float range = max(length(to_light), 1e-20);
            to_light *= 1.0 / range;
            float on_axis = -dot(to_light, fb_lights[i + 2].xyz);
            if ((FB_SPOTS & bit) != 0)
                color *= on_axis > fb_lights[i + 2].w ? pow(max(on_axis, 1e-20), fb_lights[i + 3].x) : 0.0;
            if ((FB_FALLOFFS & bit) != 0)
                color *= 1.0 / (1.0 + range * (fb_lights[i].w + range * fb_lights[i + 3].y));
        }
        colors[i / 4] = color;
        directions[i / 4] = to_light;
    }
#define FB_SHADE(i, nth) colors[i] *= fb_shadow(fb_shadow_maps[i], nth, position, normal, directions[i]);
    FB_EACH_SHADOW(FB_SHADE)
}
#endif

#if !FB_PHYSICAL
// Returns the matt part. `gloss` gets the highlights and the emission.
vec3 fb_lit(vec3 fill, vec3 position, vec3 normal, out vec3 gloss)
{
    vec3 diffuse = vec3(0.0), specular = vec3(0.0);
#if FB_LIGHTS > 0
    vec3 colors[FB_LIGHTS], directions[FB_LIGHTS], to_eye = fb_to_eye(position);
    fb_incoming(position, normal, colors, directions);
    for (int i = 0; i < FB_LIGHTS; i++) {
        float facing = dot(normal, directions[i]);
        diffuse += colors[i] * max(facing, 0.0);
#if FB_SHINY
        float glint = max(dot(normal, normalize(directions[i] + to_eye)), 1e-20);
        specular += colors[i] * (facing > 0.0 ? pow(glint, fb_material[2].w) : 0.0);
#endif
    }
#endif
    gloss = fb_material[3].rgb;
#if FB_SHINY
    gloss += specular * fb_material[2].rgb;
#endif
    return clamp(fill * (fb_material[0].rgb + diffuse * fb_material[1].rgb), 0.0, 1.0);
}
#endif
