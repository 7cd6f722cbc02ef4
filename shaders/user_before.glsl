// Comes before a user's fragment shader. That is compiled as desktop GLSL, whatever its #version:
// there mediump means nothing, while in Mesa's GLSL ES it is a half float, unlike in browsers.

#extension GL_ARB_shading_language_packing : enable
#extension GL_ARB_shader_atomic_counters : enable

// What FB_ROLE may be: ShaderRole, in src/scene/shader.h.
#define FB_IMAGE 0
#define FB_BUFFER 1
#define FB_CUBE 2

uniform vec2 fb_frame;  // the size of what is drawn
uniform vec2 fb_origin; // of the part in hand, which the shader must not notice
uniform bool fb_keeps_alpha;
uniform int fb_face;

layout(location = 0) out vec4 fb_result;

vec4 fb_FragCoord = vec4(gl_FragCoord.xy + fb_origin, gl_FragCoord.zw);
vec4 fb_FragData[1] = vec4[1](vec4(0.0));

// The varyings, as a quad that fills the view would have them.
vec4 fb_texcoord() { return vec4(fb_FragCoord.xy / fb_frame, 0.0, 1.0); }
vec4 fb_position() { return vec4(fb_texcoord().xy * 2.0 - 1.0, 0.0, 1.0); }
vec4 fb_normal() { return vec4(0.0, 0.0, 1.0, 0.0); }
vec4 fb_color() { return vec4(1.0); }

// Here, where the user has yet to give these functions' names to something else.
vec4 fb_saturate(vec4 color) { return clamp(mix(color, vec4(0.0), isnan(color)), 0.0, 1.0); }

// smoothstep, with a hard edge where the two edges are equal. For edges that differ, and that the
// compiler knows, only smoothstep is left.
#define FB_SMOOTHSTEP(Edge, T, is_equal) \
    T fb_smoothstep(Edge a, Edge b, T x) { return mix(smoothstep(a, b, x), 1.0 - step(x, T(a)), is_equal); }
#define FB_SMOOTHSTEPS(T) FB_SMOOTHSTEP(T, T, equal(a, b)) FB_SMOOTHSTEP(float, T, equal(T(a), T(b)))
FB_SMOOTHSTEP(float, float, a == b) FB_SMOOTHSTEPS(vec2) FB_SMOOTHSTEPS(vec3) FB_SMOOTHSTEPS(vec4)

#if FB_ROLE == FB_CUBE
// Toward this pixel of this face, by the table of cube map faces in OpenGL's specification.
vec3 fb_direction()
{
    vec2 p = fb_position().xy;
    return normalize(vec3[](vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x),
                            vec3(p.x, 1.0, p.y), vec3(p.x, -1.0, -p.y),
                            vec3(p.x, -p.y, 1.0), vec3(-p.x, -p.y, -1.0))[fb_face]);
}
#endif

// Mesa 22 gives all of a shader's loops 65535 turns between them, and then ends each loop after one
// turn, in silence. If that has happened, this loop is cut short too.
#if FB_HAS_LOOPS
uniform int fb_three;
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
