#include "model/gltf_material.h"

void gltf_read_images(Gltf *gltf)
{
    size_t index;
    const json_t *source;
    json_array_foreach(gltf_list(gltf, "images"), index, source)
    {
        const char *uri = gltf_text(gltf, source, "uri", nullptr);
        ModelImage image = {};
        if (uri)
            image.bytes = gltf_data_uri(uri);
        else
            image.bytes =
                gltf_view_bytes(gltf, gltf_follow(gltf, source, "bufferView", "bufferViews"));
        g_autofree char *number = g_strdup_printf("image %zu", index);
        image.name = g_intern_string(uri && !image.bytes ? uri : number);
        array_push(&gltf->model->images, image);
    }
}

// The numbers are OpenGL's.
static void read_sampler(Gltf *gltf, const json_t *sampler, ModelMap *map)
{
    enum { NEAREST = 9728, LINEAR, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    for (int axis = 0; axis < 2; axis++) {
        size_t wrap = gltf_size(gltf, sampler, axis ? "wrapT" : "wrapS");
        map->wrap[axis] = wrap == CLAMP_TO_EDGE     ? MAP_CLAMP
                          : wrap == MIRRORED_REPEAT ? MAP_MIRROR
                                                    : MAP_REPEAT;
    }
    size_t shrinking = gltf_size(gltf, sampler, "minFilter");
    map->nearest = gltf_size(gltf, sampler, "magFilter") == NEAREST;
    map->no_mipmaps = shrinking == NEAREST || shrinking == LINEAR;
}

static void read_uv_transform(Gltf *gltf, const json_t *transform, ModelMap *map)
{
    double offset[2] = { 0, 0 }, scale[2] = { 1, 1 };
    gltf_numbers(gltf, transform, "offset", 2, offset);
    gltf_numbers(gltf, transform, "scale", 2, scale);
    double angle = gltf_number(gltf, transform, "rotation", 0), c = cos(angle), s = sin(angle);
    const double rows[2][3] = { { c * scale[0], s * scale[1], offset[0] },
                                { -s * scale[0], c * scale[1], offset[1] } };
    for (int i = 0; i < 6; i++)
        map->uv_transform[i / 3][i % 3] = (float)rows[i / 3][i % 3];
}

// A material may use any two of a mesh's UV sets.
static int adopt_uv_set(Gltf *gltf, ModelMaterial *material, int set)
{
    for (int i = 0; i < 2; i++) {
        if (material->file_uv_sets[i] == NO_INDEX)
            material->file_uv_sets[i] = set;
        if (material->file_uv_sets[i] == set)
            return i;
    }
    gltf_fail(gltf, "material '%s' uses three UV sets; the limit is two", material->name);
    return 0;
}

static const json_t *read_map(Gltf *gltf, const json_t *owner, const char *key,
                              ModelMaterial *material, MapKind kind)
{
    const json_t *info = gltf_get(gltf, owner, key, JSON_OBJECT);
    const json_t *texture = gltf_follow(gltf, info, "index", "textures");
    if (!texture)
        return nullptr;
    ModelMap *map = &material->maps[kind];
    const json_t *webp = gltf_extension(gltf, texture, "EXT_texture_webp");
    map->image = gltf_index(gltf, json_object_get(webp ? webp : texture, "source"), "images");
    read_sampler(gltf, gltf_follow(gltf, texture, "sampler", "samplers"), map);
    const json_t *transform = gltf_extension(gltf, info, "KHR_texture_transform");
    read_uv_transform(gltf, transform, map);
    size_t set =
        gltf_size(gltf, json_object_get(transform, "texCoord") ? transform : info, "texCoord");
    map->uv_set = adopt_uv_set(gltf, material, (int)set);
    return info;
}

static void read_factors(Gltf *gltf, const json_t *object, const char *key, size_t count,
                         float *factors)
{
    double numbers[4];
    bool given = gltf_numbers(gltf, object, key, count, numbers);
    for (size_t i = 0; given && i < count; i++)
        factors[i] = (float)numbers[i];
}

static ModelMaterial read_material(Gltf *gltf, const json_t *source)
{
    static const char *const ALPHA_MODES[] = { "OPAQUE", "MASK", "BLEND", nullptr };
    ModelMaterial material = model_default_material();
    material.name = g_intern_string(gltf_text(gltf, source, "name", ""));
    material.file_uv_sets[0] = NO_INDEX;
    material.alpha_mode = gltf_choice(gltf, source, "alphaMode", ALPHA_MODES);
    material.alpha_cutoff = (float)gltf_number(gltf, source, "alphaCutoff", 0.5);
    material.two_sided = json_is_true(json_object_get(source, "doubleSided"));
    material.unlit = gltf_extension(gltf, source, "KHR_materials_unlit") != nullptr;

    const json_t *pbr = gltf_get(gltf, source, "pbrMetallicRoughness", JSON_OBJECT);
    read_factors(gltf, pbr, "baseColorFactor", 4, material.color);
    read_map(gltf, pbr, "baseColorTexture", &material, MAP_COLOR);
    if (material.unlit)
        return material;
    material.metallic = (float)gltf_number(gltf, pbr, "metallicFactor", 1);
    material.roughness = (float)gltf_number(gltf, pbr, "roughnessFactor", 1);
    read_map(gltf, pbr, "metallicRoughnessTexture", &material, MAP_METAL_ROUGHNESS);
    const json_t *normal = read_map(gltf, source, "normalTexture", &material, MAP_NORMAL);
    material.normal_scale = (float)gltf_number(gltf, normal, "scale", 1);
    const json_t *occlusion = read_map(gltf, source, "occlusionTexture", &material, MAP_OCCLUSION);
    material.occlusion_strength = (float)gltf_number(gltf, occlusion, "strength", 1);

    read_map(gltf, source, "emissiveTexture", &material, MAP_EMISSIVE);
    read_factors(gltf, source, "emissiveFactor", 3, material.emissive);
    const json_t *glow = gltf_extension(gltf, source, "KHR_materials_emissive_strength");
    for (int i = 0; i < 3; i++)
        material.emissive[i] *= (float)gltf_number(gltf, glow, "emissiveStrength", 1);
    return material;
}

void gltf_read_materials(Gltf *gltf)
{
    size_t index;
    const json_t *source;
    json_array_foreach(gltf_list(gltf, "materials"), index, source)
        array_push(&gltf->model->materials, read_material(gltf, source));
    array_push(&gltf->model->materials, model_default_material());
    array_last(&gltf->model->materials)->is_made_up = true;
}
