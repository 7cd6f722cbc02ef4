// How much of a light reaches a point, from the light's map of depths.

#if FB_SHADOWS
uniform sampler2D fb_shadow_maps[FB_LIGHTS];

// fb_shadows has five to a map: the rows of the matrix from view space to its texels, its stored
// depth and their divisor; then the size of a texel where that divisor is 1, and the map's side.
float fb_shadow(sampler2D map, int nth, vec3 position, vec3 normal, vec3 to_light)
{
    int first = 5 * nth;
    mat4 to_map = mat4(fb_shadows[first], fb_shadows[first + 1], fb_shadows[first + 2], fb_shadows[first + 3]);
    float side = fb_shadows[first + 4].y;
    float texel = fb_shadows[first + 4].x * dot(vec4(position, 1.0), to_map[3]);
    // Lifted just far enough that the surface's own plane is behind it all across the filter.
    float facing = dot(normal, to_map[3].xyz == vec3(0.0) ? to_light : to_map[3].xyz);
    position += normal * (texel * (0.6 + 3.2 * sqrt(max(1.0 - facing * facing, 0.0))));
    vec4 place = vec4(position, 1.0) * to_map;
    vec3 at = place.xyz / place.w;

    // A tent of 6 x 6 texels, which come four at a time.
    vec2 corner = floor(at.xy + 0.5), offset = at.xy - corner;
    vec2 middle = corner / side;
    vec4 own = vec4(max(at.z, 0.0));
    float hidden = 0.0, apart = 1.0 / side;
    for (int y = -2; y <= 2; y += 2) {
        vec2 rows = 3.0 - abs(vec2(float(y) - 0.5, float(y) + 0.5) - offset.y);
        for (int x = -2; x <= 2; x += 2) {
            vec2 columns = 3.0 - abs(vec2(float(x) - 0.5, float(x) + 0.5) - offset.x);
            vec4 depths = textureGather(map, middle + vec2(x, y) * apart);
            hidden += dot(mix(vec4(0.0), columns.xyyx, greaterThan(depths, own)), rows.yyxx);
        }
    }
    bool is_covered = place.w > 0.0 && all(lessThan(abs(at.xy - side / 2.0), vec2(side / 2.0 - 3.0)));
    return is_covered ? max(1.0 - hidden / 80.99, 0.0) : 1.0;
}
#endif
