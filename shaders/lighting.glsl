// Blinn-Phong lighting in view space, on encoded sRGB values. The vertex stage or the fragment stage
// calls it. LAMPS is their count; LOCAL_LAMPS, SHINY and ORTHOGRAPHIC are 0 or 1, so that each
// program holds only the arithmetic that it needs.

uniform vec4 material[4]; // ambient (already lit), diffuse, specular and shininess, emissive

#if LAMPS > 0
// Four to a lamp: its colour and linear falloff; its position, or the way to it, and whether it is
// local; its axis and the cosine of its rim; its concentration and quadratic falloff.
uniform vec4 lamps[4 * LAMPS];
#endif

vec3 lit(vec3 fill, vec3 position, vec3 normal)
{
    vec3 diffuse = vec3(0.0), specular = vec3(0.0);
#if LAMPS > 0
    vec3 to_eye = ORTHOGRAPHIC == 1 ? vec3(0.0, 0.0, 1.0) : normalize(-position);
    for (int i = 0; i < 4 * LAMPS; i += 4) {
        vec3 color = lamps[i].rgb;
        vec3 to_lamp = lamps[i + 1].xyz;
#if LOCAL_LAMPS
        to_lamp -= position * lamps[i + 1].w;
        float range = max(length(to_lamp), 1e-20);
        to_lamp /= range;
        float on_axis = -dot(to_lamp, lamps[i + 2].xyz);
        float beam = on_axis > lamps[i + 2].w ? pow(max(on_axis, 1e-20), lamps[i + 3].x) : 0.0;
        color *= beam / (1.0 + range * (lamps[i].w + range * lamps[i + 3].y));
#endif
        float facing = dot(normal, to_lamp);
        diffuse += color * max(facing, 0.0);
#if SHINY
        float glint = max(dot(normal, normalize(to_lamp + to_eye)), 1e-20);
        specular += color * (facing > 0.0 ? pow(glint, material[2].w) : 0.0);
#endif
    }
#endif
    vec3 color = fill * (material[0].rgb + diffuse * material[1].rgb) + material[3].rgb;
#if SHINY
    color += specular * material[2].rgb;
#endif
    return clamp(color, 0.0, 1.0);
}
