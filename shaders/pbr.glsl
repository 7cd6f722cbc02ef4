// glTF's metal and roughness material, as appendix B of its specification has it.
// src/canvas/pbr.c defines the switches, and each ..._MAP that the material has.

#define BASE_COLOR fb_uniforms[0]
#define METALLIC fb_uniforms[1].x
#define ROUGHNESS fb_uniforms[1].y
#define NORMAL_SCALE fb_uniforms[1].z
#define OCCLUSION_STRENGTH fb_uniforms[1].w
#define EMISSIVE fb_uniforms[2].rgb
#define ALPHA_CUTOFF fb_uniforms[2].w
#define READ_MAP(n, set, extent) read_map(fb_textures[n], fb_uniforms[3 + 2 * n], fb_uniforms[4 + 2 * n], f.set, f.footprint.extent)

// `u` and `v` are the rows of its transform. The last of `u` is 0 if it is to use no mipmaps.
vec4 read_map(sampler2D map, vec4 u, vec4 v, vec2 uv, vec2 footprint)
{
    vec2 across = u.xy * footprint, down = v.xy * footprint, size = vec2(textureSize(map, 0));
    float level = 0.5 * log2(max(u.w * max(dot(across, across) * size.x * size.x, dot(down, down) * size.y * size.y), 1.0));
    // Two levels take twice as long as one, so they are mixed only near the change from one to the next.
    level = floor(level) + clamp(4.0 * fract(level) - 2.5, 0.0, 1.0);
    return textureLod(map, vec2(dot(u.xy, uv) + u.z, dot(v.xy, uv) + v.z), level);
}

vec3 decode(vec3 color)
{
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

vec3 encode(vec3 light)
{
    light = clamp(light, 0.0, 1.0);
    return mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

float fifth_power(float x)
{
    return x * x * x * x * x;
}

#if FB_PHYSICAL && !UNLIT
// Khronos PBR Neutral.
vec3 tone_map(vec3 light)
{
    const float knee = 0.76, headroom = 1.0 - knee, desaturation = 0.15;
    float least = min(light.r, min(light.g, light.b));
    light -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(max(light.r, max(light.g, light.b)), knee);
    float new_peak = 1.0 - headroom * headroom / (peak + headroom - knee);
    return mix(vec3(new_peak), light * (new_peak / peak), 1.0 / (desaturation * (peak - new_peak) + 1.0));
}

// GGX with Smith's correlated masking, times pi and the cosine toward the light.
float highlight(float roughness, float n_l, float n_v, float n_h)
{
    float a2 = roughness * roughness * roughness * roughness;
    float spread = n_h * n_h * (a2 - 1.0) + 1.0;
    float masking = n_l * sqrt(mix(n_v * n_v, 1.0, a2)) + n_v * sqrt(mix(n_l * n_l, 1.0, a2));
    return 0.5 * a2 * n_l / max(spread * spread * masking, 1e-12);
}

vec3 reflected_light(FbFragment f, vec3 normal, vec3 color, float metallic, float roughness, float occlusion)
{
    vec3 to_eye = fb_to_eye(f.position), f0 = mix(vec3(0.04), color, metallic);
    vec3 matt = color * (1.0 - metallic);
    float n_v = clamp(dot(normal, to_eye), 1e-4, 1.0);
    // A fit to the share of light that leaves the microfacets after one bounce. The rest is given
    // back as in Turquin, "Practical multiple scattering compensation for microfacet models".
    float once = 1.0 - 0.69 * roughness * roughness * smoothstep(0.0, 1.0, roughness) * sqrt(n_v * (1.5 - 0.5 * n_v));
    vec3 gain = 1.0 + f0 * (1.0 / once - 1.0);

    vec3 light = vec3(0.0);
#if FB_LIGHTS > 0
    vec3 colors[FB_LIGHTS], directions[FB_LIGHTS];
    fb_incoming(f.position, f.normal, colors, directions);
    for (int i = 0; i < FB_LIGHTS; i++) {
        vec3 halfway = normalize(directions[i] + to_eye);
        float n_l = clamp(dot(normal, directions[i]), 0.0, 1.0);
        float grazing = fifth_power(1.0 - clamp(dot(to_eye, halfway), 0.0, 1.0));
        float gloss = highlight(roughness, n_l, n_v, clamp(dot(normal, halfway), 0.0, 1.0));
        light += colors[i] * (matt * (0.96 * (1.0 - grazing) * n_l) + mix(f0, vec3(1.0), grazing) * gain * gloss);
    }
#endif

    vec3 around = fb_material[0].rgb, mirrored = around;
#if FB_ENVIRONMENT
    around += fb_environment_matt(normal);
    // A rough lobe leans toward the normal.
    mirrored += fb_environment_reflected(mix(reflect(-to_eye, normal), normal, roughness * roughness * roughness), roughness);
#endif
    float grazing = fifth_power(1.0 - n_v) * (1.0 - roughness) * (1.0 - roughness);
    vec3 gloss = mix(f0, vec3(1.0), grazing) * once * gain;
    return light + occlusion * (around * matt * (1.0 - gloss) + mirrored * gloss);
}
#endif

vec4 base_color(FbFragment f)
{
    // A blended material's own alpha is in the fill's.
    vec4 color = vec4(BASE_COLOR.rgb, ALPHA_MODE == 1 ? BASE_COLOR.a * f.color.a : f.color.a);
#if VERTEX_COLORS
    color.rgb *= VERTEX_COLORS == 1 ? f.color.rgb : decode(f.color.rgb);
#endif
#ifdef COLOR_MAP
    vec4 texel = COLOR_MAP;
    color *= vec4(decode(IS_PREMULTIPLIED == 1 ? texel.rgb / max(texel.a, 1e-6) : texel.rgb), texel.a);
#endif
    return color;
}

vec4 fb_surface(inout FbFragment f)
{
    vec4 color = base_color(f);
    float alpha = ALPHA_MODE == 2 ? color.a : 1.0;

    vec3 normal = f.normal, glow = EMISSIVE;
#ifdef NORMAL_MAP
    vec3 bump = (2.0 * NORMAL_MAP.rgb - 1.0) * vec3(NORMAL_SCALE, NORMAL_SCALE, 1.0);
    vec3 tangent = f.tangent.xyz - normal * dot(normal, f.tangent.xyz);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-12));
    normal = normalize(bump.x * tangent + bump.y * sign(f.tangent.w) * cross(normal, tangent) + max(bump.z, 1e-3) * normal);
#endif
#ifdef EMISSIVE_MAP
    glow *= decode(EMISSIVE_MAP.rgb);
#endif

#if FB_PHYSICAL && !UNLIT
    float metallic = METALLIC, roughness = ROUGHNESS, occlusion = 1.0;
#ifdef METAL_ROUGHNESS_MAP
    vec4 packed_factors = METAL_ROUGHNESS_MAP;
    roughness *= packed_factors.g;
    metallic *= packed_factors.b;
#endif
#if defined(OCCLUSION_MAP) && OCCLUSION_IS_PACKED
    occlusion = mix(1.0, packed_factors.r, OCCLUSION_STRENGTH);
#elif defined(OCCLUSION_MAP)
    occlusion = mix(1.0, OCCLUSION_MAP.r, OCCLUSION_STRENGTH);
#endif
    // A highlight narrower than a pixel would sparkle.
    roughness = min(max(roughness, 0.045) + f.curvature, 1.0);
    color.rgb = fb_material[0].w * (glow + reflected_light(f, normal, color.rgb, metallic, roughness, occlusion));
#if FB_TONE_MAPPED
    color.rgb = tone_map(color.rgb);
#endif
#else
    color.rgb += glow;
#endif
#if ALPHA_MODE == 1
    // This comes last, since Mesa unrolls no loop that follows a discard.
    if (color.a < ALPHA_CUTOFF)
        discard;
#endif
    f.normal = normal;
    return vec4(encode(color.rgb) * alpha, alpha);
}
