// Writes premultiplied colour, so that one blend function serves for covering and for adding light.

// fb_image_size: in texels; vast if they are not filtered.
// fb_fog: its colour; where it starts, and 1 over its length.
// fb_plane: the stored depth for each sample across and down, and at the corner.
// fb_fragments: the numbers of the first and the last, and the first one's slot.

uniform sampler2D fb_image; // premultiplied
uniform int fb_clip;        // where the tile's coverage starts among the masks

out vec4 fb_result;

#if FB_DEFERRED
uniform samplerBuffer fb_fragment_list; // as src/raster/fragments.h lays it out

FbFragment fb_this_fragment(vec2 in_tile, float depth)
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec3 run = ivec3(fb_fragments[0]);
    int number = min((at.x >> 1) * 8 + at.y * 2 + (at.x & 1), run.y) - run.x;
    int slot = run.z + number * (3 + 2 * FB_UV + FB_TANGENT);
    vec4 position = texelFetch(fb_fragment_list, slot), uv = vec4(0.0), footprint = uv, tangent = uv;
#if FB_UV
    uv = texelFetch(fb_fragment_list, slot + 3);
    footprint = sqrt(texelFetch(fb_fragment_list, slot + 4));
#endif
#if FB_TANGENT
    tangent = texelFetch(fb_fragment_list, slot + 5);
#endif
    vec2 offset = position.xy / vec2(fb_camera[0].z, -fb_camera[0].z) / (FB_ORTHOGRAPHIC == 1 ? 1.0 : -position.z);
    return FbFragment(texelFetch(fb_fragment_list, slot + 1), position.xyz,
                      normalize(texelFetch(fb_fragment_list, slot + 2).xyz), tangent, uv.xy, uv.zw,
                      floor(fb_camera[0].xy + offset) + 0.5, fb_camera[0].w, footprint, sqrt(position.w));
}
#else
vec2 fb_change(vec2 value)
{
    vec2 across = dFdx(value) / fb_tile[0].z, down = dFdy(value) / fb_tile[0].w;
    return sqrt(across * across + down * down);
}

FbFragment fb_this_fragment(vec2 in_tile, float depth)
{
    FbFragment fragment = FbFragment(fb_color, fb_view_position(fb_tile[0].xy + fb_tile[1].xy + in_tile, depth),
                                     vec3(0.0, 0.0, 1.0), vec4(0.0), vec2(0.0), vec2(0.0),
                                     fb_tile[0].xy + floor(in_tile) + 0.5, fb_camera[0].w, vec4(0.0), 0.0);
#if FB_PIXEL_NORMAL
    fragment.normal = normalize(fb_normal);
    fragment.curvature = max(length(dFdx(fb_normal)) / fb_tile[0].z, length(dFdy(fb_normal)) / fb_tile[0].w);
#endif
#if FB_UV
    fragment.uv = fb_uv;
    fragment.footprint.xy = fb_change(fb_uv);
#endif
#if FB_TANGENT
    fragment.uv2 = fb_uv2;
    fragment.footprint.zw = fb_change(fb_uv2);
    fragment.tangent = fb_tangent;
#endif
    return fragment;
}
#endif

#if FB_TEXTURED
// Where a texture has no detail finer than a pixel, it is read at the pixel's centre. Then it is no
// softer than it need be, and looks the same at one sample as at four.
vec4 fb_texel(vec2 in_tile)
{
    vec2 across = dFdx(fb_uv) / fb_tile[0].z, down = dFdy(fb_uv) / fb_tile[0].w;
    vec2 offset = floor(in_tile) + 0.5 - in_tile - fb_tile[1].xy;
    vec2 to_center = across * offset.x + down * offset.y;
#if FB_PIXEL_TEXTURE
    const float sharpness = 0.7; // mipmaps alone are softer than samples would be
    vec2 uv = fb_uv + to_center;
    vec4 texel = textureGrad(fb_image, uv, across * sharpness, down * sharpness);
#if FB_IMAGE
    vec2 pixels = inversesqrt(across * across + down * down);
    texel *= fb_box_coverage((uv - 0.5) * pixels, 0.5 * pixels);
#endif
    return texel;
#else
    vec2 texels = max(abs(across), abs(down)) * fb_image_size[0].xy;
    // src/raster/pattern.c counts on all of the way at half a texel a pixel.
    return texture(fb_image, fb_uv + to_center * clamp(3.0 - 4.0 * max(texels.x, texels.y), 0.0, 1.0));
#endif
}
#endif

vec4 fb_shade(inout FbFragment fragment, vec2 in_tile)
{
#if FB_BOX
    return fb_box_color(fragment.pixel);
#elif FB_SURFACE_FINAL
    return fb_surface(fragment);
#else
    vec4 pattern = vec4(1.0);
#if FB_TEXTURED
    pattern = fb_texel(in_tile);
#endif
#if FB_SURFACE
    pattern *= fb_surface(fragment);
#endif
    vec3 matt = fragment.color.rgb, gloss = vec3(0.0);
#if FB_LIT_PIXELS
    matt = fb_lit(matt, fragment.position, fragment.normal, gloss);
#elif FB_GLOSS_APART
    gloss = fb_gloss;
#endif
    vec4 color = vec4(matt, 1.0) * pattern;
#if FB_LIT_PIXELS || FB_GLOSS_APART
    color.rgb = min(color.rgb + gloss * color.a, color.a);
#endif
#if FB_BLENDED
    color *= fragment.color.a;
#endif
    return color;
#endif
}

void main()
{
#if FB_PASSES_PLACE
    vec2 in_tile = fb_in_tile;
#else
    vec2 in_tile = gl_FragCoord.xy * fb_tile[0].zw;
#endif
#if FB_PLANE_DEPTH
    gl_FragDepth = clamp(dot(fb_plane[0].xy, gl_FragCoord.xy) + fb_plane[0].z, 1e-30, 1.0);
#endif
    FbFragment fragment = fb_this_fragment(in_tile, gl_FragCoord.z);
    vec4 color = fb_shade(fragment, in_tile);
#if FB_POINT || FB_LINE || FB_MASK
    color *= fb_coverage(fragment.pixel);
#endif
#if FB_CLIPPED
    color *= texelFetch(fb_masks, fb_clip + 64 * int(in_tile.x) + int(in_tile.y)).r;
#endif
#if FB_FOG
    float fog = clamp((-fragment.position.z - fb_fog[1].x) * fb_fog[1].y, 0.0, 1.0);
    color.rgb = mix(color.rgb, FB_ADDED == 1 ? vec3(0.0) : fb_fog[0].rgb * color.a, fog);
#endif

#if FB_KEEP_OPAQUE || FB_KEEP_TRANSLUCENT
    if ((color.a > 0.998) == (FB_KEEP_TRANSLUCENT == 1))
        discard;
#elif FB_KEEP_QUARTER || FB_KEEP_VISIBLE
    if (color.a < (FB_KEEP_QUARTER == 1 ? 0.25 : 0.002))
        discard;
#endif

#if FB_OUTPUT_NORMAL
    fb_result = vec4(fragment.normal * 0.5 + 0.5, 1.0);
#elif FB_OUTPUT_ID
    fb_result = fb_id[0];
#else
    fb_result = vec4(color.rgb, FB_ADDED == 1 ? 0.0 : color.a);
#endif
}
