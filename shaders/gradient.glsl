// A gradient, as a surface shader. src/canvas/gradient.h describes the uniforms.

const int ACROSS = 0, UP = 1, CIRCLES = 2, FIRST_COLOR = 3, STRETCHES = 4;

vec2 in_own_axes(vec3 position)
{
    return vec2(dot(fb_uniforms[ACROSS], vec4(position, 1.0)), dot(fb_uniforms[UP], vec4(position, 1.0)));
}

// 0 at the gradient's start, and 1 at its end.
float place_of(vec2 at)
{
#if RADIAL
    // Of the circles between the first and the last, the one that passes through the point.
    vec4 circles = fb_uniforms[CIRCLES];
    float b = dot(at, circles.xy) + circles.z, c = dot(at, at) - circles.z * circles.z;
    float place = (b - sqrt(max(b * b - circles.w * c, 0.0))) / circles.w;
#elif CONIC
    float place = fract(atan(at.y, at.x) / 6.2831853);
#else
    float place = at.x;
#endif
#if REPEATS
    return fract(place);
#elif REFLECTS
    return abs(2.0 * fract(0.5 * place + 0.5) - 1.0);
#else
    return place;
#endif
}

vec4 along_stretch(int i, vec4 before, float place)
{
    return mix(before, fb_uniforms[i + 1], clamp((place - fb_uniforms[i].x) * fb_uniforms[i].y, 0.0, 1.0));
}

vec4 color_at(float place)
{
#if FB_UNIFORMS <= 20 // among so few, a search would take longer
    vec4 color = fb_uniforms[FIRST_COLOR];
    for (int i = STRETCHES; i < FB_UNIFORMS; i += 2)
        color = along_stretch(i, color, place);
    return color;
#else
    int i = STRETCHES;
    for (int stride = 32; stride > 1; stride /= 2) {
        int next = min(i + stride, FB_UNIFORMS - 2);
        i = place >= fb_uniforms[next].x ? next : i;
    }
    return along_stretch(i, fb_uniforms[i - 1], place);
#endif
}

// Björn Ottosson's matrices, as in src/canvas/oklab.c.
vec3 from_oklab(vec3 lab)
{
    vec3 roots = lab * mat3(1.0, 0.39633778, 0.21580376, 1.0, -0.10556135, -0.06385417, 1.0, -0.08948418, -1.29148555);
    vec3 light = (roots * roots * roots) * mat3(4.07674166, -3.30771159, 0.23096993, -1.26843800, 2.60975740,
                                                -0.34131940, -0.00419609, -0.70341861, 1.70761470);
    light = clamp(light, 0.0, 1.0);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

// Within half a level either way. Bayer's pattern repeats, so it costs a PNG far less than noise would.
float dither(vec2 pixel)
{
    int y = int(pixel.y), mixed = int(pixel.x) ^ y;
    return (float((mixed & 1) << 3 | (y & 1) << 2 | (mixed & 2) | (y & 2) >> 1) - 7.5) / 16.0;
}

vec4 fb_surface(inout FbFragment fragment)
{
    vec4 color = color_at(place_of(in_own_axes(fragment.position)));
    float offset = dither(fragment.pixel) * fragment.level;
#if FADES
#if OKLAB
    color.rgb = from_oklab(color.rgb / max(color.a, 1e-6)) * color.a;
#endif
    // What is wholly clear or wholly opaque stays so.
    return color + offset * clamp(255.0 * vec4(color.rgb, min(color.a, 1.0 - color.a)), 0.0, 1.0);
#else
#if OKLAB
    color.rgb = from_oklab(color.rgb);
#endif
    return vec4(color.rgb + offset, 1.0);
#endif
}
