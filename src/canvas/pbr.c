#include "canvas/pbr.h"

#include "base/embedded.h"
#include "canvas/draw.h"
#include "image/linear.h"
#include "model/environment.h"
#include "resource/texture.h"

// What the shader is compiled for; the rest of a material is in its uniforms.
typedef struct {
    uint8_t samplers[MAP_OPACITY]; // 1 more than each map's place among them
    uint8_t uv_sets[MAP_OPACITY];
    uint8_t colors, alpha_mode, unlit, is_premultiplied;
} Variant;

// A source is known by its address, so each is made once.
static const char *source_of(const Variant *variant)
{
    static const char *const MAPS[] = { "COLOR", "METAL_ROUGHNESS", "NORMAL", "OCCLUSION",
                                        "EMISSIVE" };
    static GHashTable *sources;
    if (!sources)
        sources = g_hash_table_new(g_bytes_hash, g_bytes_equal);
    g_autoptr(GBytes) key = g_bytes_new(variant, sizeof *variant);
    const char *known = g_hash_table_lookup(sources, key);
    if (known)
        return known;
    GString *text = g_string_new("");
    for (int i = 0; i < MAP_OPACITY; i++) {
        if (variant->samplers[i])
            g_string_append_printf(text, "#define %s_MAP READ_MAP(%d, %s)\n", MAPS[i],
                                   variant->samplers[i] - 1,
                                   variant->uv_sets[i] ? "uv2, zw" : "uv, xy");
    }
    bool is_packed = variant->samplers[MAP_OCCLUSION] == variant->samplers[MAP_METAL_ROUGHNESS] &&
                     variant->uv_sets[MAP_OCCLUSION] == variant->uv_sets[MAP_METAL_ROUGHNESS];
    g_string_append_printf(
        text,
        "#define OCCLUSION_IS_PACKED %d\n#define VERTEX_COLORS %d\n#define ALPHA_MODE %d\n"
        "#define UNLIT %d\n#define IS_PREMULTIPLIED %d\n%s",
        is_packed, variant->colors, variant->alpha_mode, variant->unlit, variant->is_premultiplied,
        embedded_text("shaders/pbr.glsl"));
    g_hash_table_insert(sources, g_steal_pointer(&key), text->str);
    return g_string_free(text, false);
}

enum { FACTORS = 3 }; // uniforms, before two for each sampler's transform

typedef struct {
    Variant variant;
    vec4s uniforms[FACTORS + 2 * MAP_COUNT];
    Sampler samplers[MAP_COUNT];
    size_t sampler_count;
    uint32_t flags;
} Shading;

// Maps that read one texture in the same way, as occlusion and roughness often do, share the
// lookup.
static void add_map(Shading *shading, MapKind kind, const ModelMap *map, FbTexture texture)
{
    static const FbWrap WRAPS[] = { FB_WRAP_REPEAT, FB_WRAP_CLAMP, FB_WRAP_MIRROR };
    Sampler sampler = { texture, map->nearest ? FB_FILTER_NEAREST : FB_FILTER_SMOOTH,
                        WRAPS[map->wrap[0]], WRAPS[map->wrap[1]] };
    const float (*m)[3] = map->uv_transform;
    const vec4s rows[2] = { { { m[0][0], m[0][1], m[0][2], !map->no_mipmaps } },
                            { { m[1][0], m[1][1], m[1][2], 0 } } };
    size_t index = 0;
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison): equal bits are what we mean
    while (index < shading->sampler_count &&
           (memcmp(&shading->samplers[index], &sampler, sizeof sampler) != 0 ||
            memcmp(&shading->uniforms[FACTORS + 2 * index], rows, sizeof rows) != 0))
        index++;
    // NOLINTEND(bugprone-suspicious-memory-comparison)
    shading->sampler_count = MAX(shading->sampler_count, index + 1);
    shading->samplers[index] = sampler;
    memcpy(&shading->uniforms[FACTORS + 2 * index], rows, sizeof rows);
    shading->variant.samplers[kind] = (uint8_t)(index + 1);
    shading->variant.uv_sets[kind] = (uint8_t)map->uv_set;
    shading->flags |=
        SURFACE_READS_UV | (map->uv_set || kind == MAP_NORMAL ? SURFACE_READS_EXTRAS : 0);
}

void canvas_use_pbr(FbCanvas *c, const ModelMaterial *material, const MaterialTextures *textures,
                    VertexColors colors, const char *caller)
{
    const float *color = material->color, *glow = material->emissive;
    Shading shading = {
        .variant = { .colors = colors,
                     .alpha_mode = material->alpha_mode,
                     .unlit = material->unlit },
        .uniforms = { { { color[0], color[1], color[2], color[3] } },
                      { { material->metallic, material->roughness, material->normal_scale,
                          material->occlusion_strength } },
                      { { glow[0], glow[1], glow[2], material->alpha_cutoff } } },
        .flags = SURFACE_FINAL | SURFACE_READS_NORMAL | SURFACE_PHYSICAL | SURFACE_COSTLY,
    };
    for (MapKind kind = 0; kind < MAP_OPACITY; kind++) {
        if (textures->of[kind].id)
            add_map(&shading, kind, &material->maps[kind], textures->of[kind]);
    }
    const Texture *image = texture_find(scene_resources(), textures->of[MAP_COLOR]);
    bool has_alpha = textures->of[MAP_COLOR].id && (!image || image->translucent);
    shading.variant.is_premultiplied = has_alpha && !(image && image->is_straight);
    if (material->alpha_mode == ALPHA_MASK)
        shading.flags |= SURFACE_DISCARDS;
    if (material->alpha_mode == ALPHA_BLEND && has_alpha)
        shading.flags |= SURFACE_TRANSLUCENT;
    // Like any fill's, a blended material's own alpha is the item's.
    fb_fill(c, fb_alpha(COLOR_WHITE, material->alpha_mode == ALPHA_BLEND ? color[3] : 1));
    SurfaceShader shader = {
        source_of(&shading.variant),         shading.flags,    shading.uniforms,
        FACTORS + 2 * shading.sampler_count, shading.samplers, shading.sampler_count
    };
    c->pen.style.fill_surface = canvas_add_surface(c, &shader, caller);
}

void fb_pbr(FbCanvas *c, FbPbr pbr)
{
    require_finite_color(pbr.color, __func__);
    require_finite_color(pbr.emissive, __func__);
    if (!(pbr.metallic >= 0 && pbr.metallic <= 1 && pbr.roughness >= 0 && pbr.roughness <= 1))
        die("%s needs metallic and roughness in 0..1", __func__);
    ModelMaterial material = model_default_material();
    material.metallic = pbr.metallic;
    material.roughness = pbr.roughness;
    material.alpha_mode = ALPHA_BLEND;
    const float glow[3] = { pbr.emissive.r, pbr.emissive.g, pbr.emissive.b };
    for (int i = 0; i < 3; i++)
        material.emissive[i] = srgb_to_linear(glow[i]);
    MaterialTextures textures = { { pbr.color_map, pbr.metal_roughness_map, pbr.normal_map,
                                    pbr.occlusion_map, pbr.emissive_map } };
    const Sampler *style = &c->pen.style.sampler;
    for (int i = 0; i < MAP_COUNT; i++) {
        static const MapWrap WRAPS[] = { MAP_REPEAT, MAP_REPEAT, MAP_CLAMP, MAP_MIRROR };
        if (textures.of[i].id && !(textures.of[i].id & TEXTURE_IS_TARGET))
            scene_resource(&TEXTURE_RESOURCE, textures.of[i].id, __func__);
        material.maps[i].wrap[0] = WRAPS[style->wrap_u];
        material.maps[i].wrap[1] = WRAPS[style->wrap_v];
        material.maps[i].nearest = style->filter == FB_FILTER_NEAREST;
    }
    canvas_use_pbr(c, &material, &textures, COLORS_ENCODED, __func__);
    c->pen.fill = color_is_left_out(pbr.color) ? COLOR_WHITE : color_saturate(pbr.color);
}

void fb_environment_light(FbCanvas *c, FbEnvironment environment, float strength)
{
    canvas_require_frame(c, __func__);
    require_size(strength, __func__);
    scene_resource(&ENVIRONMENT_RESOURCE, environment.id, __func__);
    EnvironmentLight *light = &c->lights.lighting.environment;
    *light = (EnvironmentLight){ environment, .strength = strength };
    for (int axis = 0; axis < 3; axis++)
        light->axes[axis] = fb_normalize(matrix_axis(&c->pen.matrix, axis));
    c->lights.is_lit = true;
    c->lights.number = 0;
}

void fb_tone(FbCanvas *c, FbTone tone, float exposure)
{
    canvas_require_frame(c, __func__);
    require_choice(tone, FB_TONE_NONE, __func__);
    require_finite(exp2f(exposure), __func__);
    c->lights.lighting.tone = tone;
    c->lights.lighting.exposure = exposure;
    c->lights.number = 0;
}
