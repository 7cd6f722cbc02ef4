// What a surface shader is given. It defines fb_surface(), which returns premultiplied colour. It
// may discard, and may change the normal for the light that follows.
// Its own uniforms are fb_uniforms[FB_UNIFORMS].

struct FbFragment {
    vec4 color;    // the fill or the stroke times the vertex's colour, with straight alpha
    vec3 position; // in view space
    vec3 normal;   // in view space, of length 1, on the side that faces the eye
    vec4 tangent;  // with the sign of the bitangent
    vec2 uv, uv2;
    vec2 pixel;    // its centre, from the frame's top left
    float level;   // one step of the output, for dithering; 0 if that has more than 8 bits
    vec4 footprint;  // how much each of uv and uv2 changes from one pixel to the next
    float curvature; // the same for the normal
};

#if FB_TEXTURES > 0
uniform sampler2D fb_textures[FB_TEXTURES]; // premultiplied, with their top at v = 0
#endif
#if FB_SURFACE
vec4 fb_surface(inout FbFragment fragment);
#endif
