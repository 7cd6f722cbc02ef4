// A ray marcher of ordinary weight: a row of melting spheres on a floor, with soft shadows.
float field(vec3 p)
{
    float spheres = length(vec3(mod(p.x + 1.0, 2.0) - 1.0, p.y - 0.3 * sin(p.x + iTime), p.z)) - 0.6;
    float ground = p.y + 0.7;
    float blend = max(0.4 - abs(spheres - ground), 0.0) / 0.4;
    return min(spheres, ground) - 0.1 * blend * blend;
}

vec3 normal_at(vec3 p)
{
    vec2 e = vec2(0.002, 0.0);
    return normalize(vec3(field(p + e.xyy), field(p + e.yxy), field(p + e.yyx)) - field(p));
}

float shadow(vec3 p, vec3 to_sun)
{
    float light = 1.0, along = 0.05;
    for (int i = 0; i < 24; i++) {
        float gap = field(p + to_sun * along);
        light = min(light, 8.0 * gap / along);
        along += clamp(gap, 0.03, 0.3);
    }
    return clamp(light, 0.0, 1.0);
}

void mainImage(out vec4 color, in vec2 pixel)
{
    vec3 eye = vec3(0.3, 0.8, 4.0), to_sun = normalize(vec3(0.6, 0.7, 0.4));
    vec3 ray = normalize(vec3((2.0 * pixel - iResolution.xy) / iResolution.y, -2.0) + vec3(0.4, -0.4, 0.0));
    float along = 0.0;
    for (int i = 0; i < 96 && along < 30.0; i++) {
        float gap = field(eye + ray * along);
        if (gap < 0.001)
            break;
        along += 0.9 * gap;
    }
    vec3 p = eye + ray * along;
    float sun = max(dot(normal_at(p), to_sun), 0.0) * shadow(p, to_sun);
    vec3 paint = vec3(0.9, 0.5, 0.3) * sun + vec3(0.1, 0.15, 0.25);
    color = vec4(mix(paint, vec3(0.7, 0.8, 0.95), smoothstep(3.0, 14.0, along)), 1.0);
}
