// What both stages of the primitives' programs share. src/raster/program.c defines the FB_ switches
// as 0 or 1, so that each program holds only the arithmetic that it needs.

// src/raster/uniforms.c declares the uniforms, which are arrays of vec4.
//
// fb_tile: its top left corner, and the pixels from one sample to the next; the samples' shift, how
// far one may lie from its pixel's centre, and the most samples along a pixel's side.
// fb_camera: the frame's centre, the units in a pixel at a view depth of 1, and one level of the
// output (0 if it has more than 8 bits); the nearest and the farthest view depth.

#if FB_FLAT
#define FB_COLOR_VARYING flat FB_VARYING
#else
#define FB_COLOR_VARYING smooth FB_VARYING
#endif
#define FB_COVERAGE (FB_POINT + FB_LINE + FB_BOX + FB_MASK)
// Highlights and emission stay apart from the colour that a texture multiplies.
#define FB_GLOSS_APART (FB_LIT_VERTICES == 1 && FB_TEXTURED + FB_SURFACE > 0)
#define FB_PIXEL_NORMAL (FB_NORMAL == 1 && FB_LIT_PIXELS + FB_SURFACE + FB_OUTPUT_NORMAL > 0)

// llvmpipe is slow to give gl_FragCoord.y, which it turns over by a uniform. But only a triangle
// can vary both ways, and on a sliver that may be too rough for reading a clip.
#define FB_PASSES_PLACE (FB_SPRITE + FB_SEGMENT + FB_DEFERRED + FB_CLIPPED == 0)

#if FB_PASSES_PLACE
noperspective FB_VARYING vec2 fb_in_tile;
#endif
FB_COLOR_VARYING vec4 fb_color;
#if FB_GLOSS_APART
FB_COLOR_VARYING vec3 fb_gloss;
#endif
#if FB_COVERAGE
flat FB_VARYING vec4 fb_place;
#endif
#if FB_LINE || FB_BOX
flat FB_VARYING vec4 fb_shape;
#endif
#if FB_BOX
flat FB_VARYING vec4 fb_outline;
#endif
#if FB_PIXEL_NORMAL
FB_VARYING vec3 fb_normal;
#endif
#if FB_UV
FB_VARYING vec2 fb_uv;
#endif
#if FB_TANGENT
FB_VARYING vec2 fb_uv2;
FB_VARYING vec4 fb_tangent;
#endif

// From a place in the frame, in pixels, and a stored depth.
vec3 fb_view_position(vec2 at, float depth)
{
    vec2 offset = (at - fb_camera[0].xy) * vec2(fb_camera[0].z, -fb_camera[0].z);
#if FB_ORTHOGRAPHIC
    return vec3(offset, -mix(fb_camera[1].y, fb_camera[1].x, depth));
#else
    return vec3(offset, -1.0) * (fb_camera[1].x / depth);
#endif
}
