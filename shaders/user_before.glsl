// Comes before a user's fragment shader, and after user_pass.glsl or user_surface.glsl. The shader is
// compiled as desktop GLSL, whatever its #version: there mediump means nothing, while in Mesa's
// GLSL ES it is a half float, unlike in browsers.

vec4 fb_FragData[1] = vec4[1](vec4(0.0));

// Premultiplies. It stands here, where the user has yet to give these functions' names to others.
vec4 fb_finish(vec4 color, bool keeps_alpha)
{
    color = clamp(mix(color, vec4(0.0), isnan(color)), 0.0, 1.0);
    return keeps_alpha ? vec4(color.rgb * color.a, color.a) : vec4(color.rgb, 1.0);
}

// smoothstep, with a hard edge where the two edges are equal. For edges that differ, and that the
// compiler knows, only smoothstep is left.
#define FB_SMOOTHSTEP(Edge, T, is_equal) \
    T fb_smoothstep(Edge a, Edge b, T x) { return mix(smoothstep(a, b, x), 1.0 - step(x, T(a)), is_equal); }
#define FB_SMOOTHSTEPS(T) FB_SMOOTHSTEP(T, T, equal(a, b)) FB_SMOOTHSTEP(float, T, equal(T(a), T(b)))
FB_SMOOTHSTEP(float, float, a == b) FB_SMOOTHSTEPS(vec2) FB_SMOOTHSTEPS(vec3) FB_SMOOTHSTEPS(vec4)

// Mesa 22 gives all of a shader's loops 65535 turns between them, and then ends each loop after one
// turn, in silence. If that has happened, this loop is cut short too.
#if FB_HAS_LOOPS
uniform int fb_three = 3;
layout(binding = 0) uniform atomic_uint fb_cut_pixels;

void fb_check_loops()
{
    float sum = 0.0;
    for (int turn = 0; turn < fb_three; turn++)
        sum = sum * 2.0 + 1.0;
    if (sum != 7.0)
        atomicCounterIncrement(fb_cut_pixels);
}
#else
void fb_check_loops() {}
#endif

#define gl_FragCoord fb_FragCoord
#define gl_FragData fb_FragData
#define gl_FragColor fb_FragData[0]
#define texture2DLodEXT textureLod
#define texture2DGradEXT textureGrad
#define textureCubeLodEXT textureLod
#define main fb_main
