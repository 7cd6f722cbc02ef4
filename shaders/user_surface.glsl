// Comes first in a user's shader on a shape, after the rasteriser's own text (see surface.glsl). It
// turns the rasteriser's conventions into those that users' shaders have everywhere else.

// The first of the uniforms is ours: the target's size, and two flags.
#define fb_frame fb_uniforms[0].xy
#define fb_fills_frame (fb_uniforms[0].z > 0.0)
#define fb_keeps_alpha (fb_uniforms[0].w > 0.0)

FbFragment fb_here;
vec4 fb_FragCoord = vec4(0.0);

void fb_begin(FbFragment fragment)
{
    fb_here = fragment;
    fb_FragCoord = vec4(fragment.pixel.x, fb_frame.y - fragment.pixel.y, 0.5, 1.0);
}

vec4 fb_varying_texcoord()
{
    return vec4(fb_fills_frame ? fb_FragCoord.xy / fb_frame : vec2(fb_here.uv.x, 1.0 - fb_here.uv.y), 0.0, 1.0);
}

vec4 fb_varying_position()
{
    return vec4(fb_fills_frame ? vec3(fb_varying_texcoord().xy * 2.0 - 1.0, 0.0) : fb_here.position, 1.0);
}

vec4 fb_varying_normal() { return vec4(fb_here.normal, 0.0); }
vec4 fb_varying_color() { return fb_here.color; }
vec2 fb_image_coord() { return fb_fills_frame ? fb_FragCoord.xy : fb_varying_texcoord().xy * fb_frame; }

// Textures are kept premultiplied and top first. The user's lookups are renamed to these.
vec4 fb_straight(vec4 texel) { return texel.a > 0.0 ? vec4(texel.rgb / texel.a, texel.a) : texel; }
vec2 fb_upright(vec2 at) { return vec2(at.x, 1.0 - at.y); }
vec4 fb_user_texture(sampler2D image, vec2 at) { return fb_straight(texture(image, fb_upright(at))); }
vec4 fb_user_texture(sampler2D image, vec2 at, float bias) { return fb_straight(texture(image, fb_upright(at), bias)); }
vec4 fb_user_textureLod(sampler2D image, vec2 at, float level) { return fb_straight(textureLod(image, fb_upright(at), level)); }
vec4 fb_user_textureGrad(sampler2D image, vec2 at, vec2 x, vec2 y) { return fb_straight(textureGrad(image, fb_upright(at), x, y)); }
vec4 fb_user_texelFetch(sampler2D image, ivec2 at, int level)
{
    return fb_straight(texelFetch(image, ivec2(at.x, textureSize(image, level).y - 1 - at.y), level));
}
#define fb_user_texture2D fb_user_texture
#define fb_user_texture2DLod fb_user_textureLod
#define fb_user_texture2DLodEXT fb_user_textureLod

// Derivatives are per pixel, with y up, however many samples a tile takes.
#define fb_user_dFdx(value) (dFdx(value) / fb_tile[0].z)
#define fb_user_dFdy(value) (dFdy(value) / -fb_tile[0].w)
#define FB_FWIDTH(T) T fb_user_fwidth(T value) { return abs(fb_user_dFdx(value)) + abs(fb_user_dFdy(value)); }
FB_FWIDTH(float) FB_FWIDTH(vec2) FB_FWIDTH(vec3) FB_FWIDTH(vec4)
