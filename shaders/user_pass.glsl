// Comes first in a user's shader that covers a whole target.

#extension GL_ARB_shading_language_packing : enable
#extension GL_ARB_shader_atomic_counters : enable

uniform vec2 fb_frame;  // the size of what is drawn
uniform vec2 fb_origin; // of the part in hand, which the shader must not notice
uniform bool fb_keeps_alpha;
uniform int fb_face;

layout(location = 0) out vec4 fb_result;

vec4 fb_FragCoord = vec4(gl_FragCoord.xy + fb_origin, gl_FragCoord.zw);

// The varyings, as a quad that fills the view would have them.
vec4 fb_varying_texcoord() { return vec4(fb_FragCoord.xy / fb_frame, 0.0, 1.0); }
vec4 fb_varying_position() { return vec4(fb_varying_texcoord().xy * 2.0 - 1.0, 0.0, 1.0); }
vec4 fb_varying_normal() { return vec4(0.0, 0.0, 1.0, 0.0); }
vec4 fb_varying_color() { return vec4(1.0); }

vec2 fb_image_coord() { return fb_FragCoord.xy; }

#ifdef FB_ROLE_CUBE
// Toward this pixel of this face, by the table of cube map faces in OpenGL's specification.
vec3 fb_direction()
{
    vec2 p = fb_varying_position().xy;
    return normalize(vec3[](vec3(1.0, -p.y, -p.x), vec3(-1.0, -p.y, p.x),
                            vec3(p.x, 1.0, p.y), vec3(p.x, -1.0, -p.y),
                            vec3(p.x, -p.y, 1.0), vec3(-p.x, -p.y, -1.0))[fb_face]);
}
#endif
