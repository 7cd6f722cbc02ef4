// Vertices arrive on the screen, with their normals in view space on the side that faces the eye.

layout(location = 0) in vec4 position; // pixels, the stored depth, and the divisor of perspective
layout(location = 1) in vec4 color;
#if FB_COVERAGE
layout(location = 2) in vec4 place;
#endif
#if FB_LINE || FB_BOX
layout(location = 3) in vec4 shape;
#endif
#if FB_BOX
layout(location = 4) in vec4 outline;
#endif
#if FB_NORMAL
layout(location = FB_NORMAL_SLOT) in vec3 normal;
#endif
#if FB_UV
layout(location = FB_UV_SLOT) in vec4 uv;
#endif
#if FB_TANGENT
layout(location = FB_TANGENT_SLOT) in vec4 tangent;
#endif

void main()
{
    vec2 at = position.xy, depth = position.zw;
    fb_color = color;
    FB_PASS_UNIFORMS
#if FB_COVERAGE
    fb_place = place;
#endif
#if FB_LINE || FB_BOX
    fb_shape = shape;
#endif
#if FB_BOX
    fb_color.rgb *= color.a;
    fb_outline = vec4(outline.rgb * outline.a, outline.a);
#endif

    // A mark must reach every sample of each pixel that it touches.
    float spread = fb_tile[1].z + 0.01;
#if FB_POINT
    gl_PointSize = 2.0 * (place.z + 0.5 + spread) * fb_tile[1].w;
#elif FB_SPRITE
    vec2 reach = shape.xy + shape.z + 0.5, axis = abs(place.zw);
    gl_PointSize = 2.0 * (max(dot(reach, axis), dot(reach, axis.yx)) + spread) * fb_tile[1].w;
#elif FB_SEGMENT
    // GL cuts a line's ends along an axis, at a sample that may lie up to one short.
    vec2 way = abs(place.zw);
    way = way.x * fb_tile[0].w > way.y * fb_tile[0].z ? way : way.yx;
    float past = ((shape.y + 0.5) * way.y + spread + 0.75) / way.x;
    at += place.zw * (sign(dot(at - place.xy, place.zw)) * past);
    depth = vec2(clamp(position.z + position.w * past, 1e-30, 1.0), 1.0);
#elif FB_LINE || FB_BOX
    mat2 axes = mat2(place.z, place.w, -place.w, place.z);
    at += axes * sign((at - place.xy) * axes) * (spread * (abs(place.z) + abs(place.w)));
#endif
    // GL rounds to 256ths of a sample. Kept clear of the halves, it rounds as src/raster/scan.h does.
    vec2 fine = ((at - fb_tile[0].xy - fb_tile[1].xy) / fb_tile[0].zw - 0.5) * 256.0, whole = roundEven(fine);
    vec2 in_tile = ((whole + clamp(fine - whole, -0.485, 0.485)) / 256.0 + 0.5) * fb_tile[0].zw;
#if FB_PASSES_PLACE
    fb_in_tile = in_tile;
#endif
    gl_Position = vec4(in_tile / FB_GUARD_BAND, depth.x, 1.0) * depth.y;

#if FB_LIT_VERTICES
    vec3 gloss;
    fb_color.rgb = fb_lit(color.rgb, fb_view_position(position.xy, position.z), normal, gloss);
#if FB_GLOSS_APART
    fb_gloss = gloss;
#else
    fb_color.rgb = min(fb_color.rgb + gloss, 1.0);
#endif
#endif
#if FB_PIXEL_NORMAL
    fb_normal = normal;
#endif
#if FB_UV
    fb_uv = uv.xy;
#endif
#if FB_TANGENT
    fb_uv2 = uv.zw;
    fb_tangent = tangent;
#endif
}
