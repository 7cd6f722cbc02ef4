// Looks up the atlas that src/model/prefilter.h describes.

#if FB_ENVIRONMENT
uniform sampler2D fb_atlas;
// fb_environment: its axes in view space, beside its strength, the atlas's width and its height.

// From -1 to 1: the upper half of the sphere is the inner diamond.
vec2 fb_octahedral(vec3 direction)
{
    vec3 d = direction * mat3(fb_environment[0].xyz, fb_environment[1].xyz, fb_environment[2].xyz);
    d /= abs(d.x) + abs(d.y) + abs(d.z);
    return d.xz + mix(vec2(1.0), vec2(-1.0), lessThan(d.xz, vec2(0.0))) * max(-d.y, 0.0);
}

vec3 fb_atlas_level(vec2 place, float level)
{
    vec2 size = vec2(fb_environment[1].w, fb_environment[2].w);
    float mirror_side = size.x - 128.0;
    float side = level < 0.5 ? mirror_side : level < 1.5 ? 128.0 : level < 2.5 ? 64.0 : 32.0;
    vec2 corner = level < 0.5 ? vec2(0.0) : vec2(mirror_side, 256.0 - 2.0 * side + 32.0 * max(level - 3.0, 0.0));
    return fb_environment[0].w * textureLod(fb_atlas, (corner + side / 2.0 + place * (side / 2.0 - 1.0)) / size, 0.0).rgb;
}

vec3 fb_environment_matt(vec3 normal)
{
    return fb_atlas_level(fb_octahedral(normal), 5.0);
}

vec3 fb_environment_reflected(vec3 direction, float roughness)
{
    vec2 place = fb_octahedral(direction);
    float level = min(floor(5.0 * roughness), 4.0);
    return mix(fb_atlas_level(place, level), fb_atlas_level(place, level + 1.0), 5.0 * roughness - level);
}
#endif
