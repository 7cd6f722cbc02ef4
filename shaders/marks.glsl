// How much of a pixel a mark or a mask covers. src/raster/mark*.c and masks.c fill in the varyings.

#if FB_MASK || FB_CLIPPED
uniform samplerBuffer fb_masks;
#endif

// Of a pixel, by an upright box about the origin. It is exact, however small the box.
float fb_box_coverage(vec2 at, vec2 half_size)
{
    vec2 overlap = clamp(min(half_size + 0.5 - abs(at), 2.0 * half_size), 0.0, 1.0);
    return overlap.x * overlap.y;
}

#if FB_LINE || FB_BOX
vec2 fb_mark_axes(vec2 pixel)
{
    vec2 offset = pixel - fb_place.xy;
    return abs(vec2(dot(offset, fb_place.zw), offset.y * fb_place.z - offset.x * fb_place.w));
}
#endif

#if FB_POINT
// The place is the centre, the radius, and where the ramp about the rim ends. A disc too small for
// that ramp turns into a square of the same area, which holds the same light wherever it lies.
float fb_coverage(vec2 pixel)
{
    vec2 offset = pixel - fb_place.xy;
    return mix(fb_box_coverage(offset, vec2(0.886227 * fb_place.z)),
               clamp(fb_place.w - length(offset), 0.0, 1.0), clamp(fb_place.z - 0.8, 0.0, 1.0));
}
#elif FB_LINE
// The place is the centre and the direction. The shape is the half length with the caps, the half
// width, where a round cap starts, and where the ramp about it ends.
float fb_coverage(vec2 pixel)
{
    vec2 at = fb_mark_axes(pixel), slant = abs(fb_place.zw);
    float wide = max(slant.x, slant.y), narrow = max(min(slant.x, slant.y), 1e-4);
    // The share of a turned square that lies past each side: a triangle, and then a trapezium.
    vec2 side = vec2(at.y - fb_shape.y, at.y + fb_shape.y);
    vec2 depth = max(0.5 * (wide + narrow) - abs(side), 0.0), tip = min(depth, narrow);
    vec2 past = (tip * tip * (0.5 / narrow) + depth - tip) / wide;
    float across = (side.x > 0.0 ? past.x : 1.0 - past.x) - past.y;
    float along = clamp(min(fb_shape.x + 0.5 - at.x, 2.0 * fb_shape.x), 0.0, 1.0);
    float cap = clamp(fb_shape.w - length(vec2(at.x - fb_shape.z, at.y)), 0.0, 1.0);
    return at.x > fb_shape.z ? cap : across * along;
}
#elif FB_BOX
// The shape is the half size, the outline's half width, and where the ramp about a round corner
// ends; that is negative for a circle. The outline is laid over the fill.
vec4 fb_box_color(vec2 pixel)
{
    vec2 at = fb_mark_axes(pixel), half_size = fb_shape.xy;
    bool is_circle = fb_shape.w < 0.0;
    float range = length(is_circle ? at : max(at - half_size, 0.0));
    float outer = clamp(abs(fb_shape.w) - range, 0.0, 1.0);
    vec2 radii = half_size.x - vec2(0.0, fb_shape.z);
    vec2 discs = clamp(min(radii + 0.5 - range, 2.0 * radii), 0.0, 1.0);
    outer = is_circle ? outer : min(outer, fb_box_coverage(at, half_size + fb_shape.z));
    float whole = is_circle ? min(discs.x, outer) : fb_box_coverage(at, half_size);
    float inner = is_circle ? min(discs.y, outer) : fb_box_coverage(at, half_size - fb_shape.z);
#if FB_ADDED
    return fb_outline * (outer - inner) + fb_color * whole;
#else
    return fb_outline * (outer - inner) + fb_color * (inner + (whole - inner) * (1.0 - fb_outline.a));
#endif
}
#elif FB_MASK
// The place is the top left of some columns of bytes, the low bits of where they start, and their
// stride with the high bits above it.
float fb_coverage(vec2 pixel)
{
    ivec2 at = ivec2(pixel - fb_place.xy);
    int upper = int(fb_place.w);
    return texelFetch(fb_masks, int(fb_place.z) + (upper >> 7 << 20) + at.x * (upper & 127) + at.y).r;
}
#endif
