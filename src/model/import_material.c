#include "model/import_material.h"

#include "image/linear.h"

#include <assimp/material.h>

static const char *last_step(const char *path)
{
    const char *step = path + strlen(path);
    while (step > path && step[-1] != '/' && step[-1] != '\\')
        step--;
    return step;
}

// One that is in the model's file goes by "*N", or by the name that it had outside.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        if (name[0] == '*' ? strtoul(name + 1, nullptr, 10) == i
                           : g_str_equal(last_step(name), last_step(texture->mFilename.data)))
            return texture->mWidth > 0 ? texture : nullptr;
    }
    return nullptr;
}

static int add_image(Model *model, const struct aiScene *scene, const char *name)
{
    ModelImage image = { .name = g_intern_string(name) };
    array_each (known, &model->images) {
        if (known->name == image.name)
            return (int)(known - model->images.items);
    }
    const struct aiTexture *embedded = find_embedded(scene, name);
    if (embedded && embedded->mHeight == 0) // then the width counts the bytes of an image file
        image.bytes = g_bytes_new(embedded->pcData, embedded->mWidth);
    array_push(&model->images, image);
    return (int)model->images.count - 1;
}

typedef struct {
    Model *model;
    const struct aiScene *scene;
    const struct aiMaterial *source;
    ModelMaterial material;
} Reader;

static bool read_number(const Reader *reader, const char *key, unsigned type, unsigned index,
                        float *value)
{
    return importer_floats(reader->source, key, type, index, 1, value);
}

// The file's v runs up the image, and ours runs down.
static void read_uv_transform(const Reader *reader, unsigned type, ModelMap *map)
{
    struct {
        float x, y, width, height, angle;
    } given = { 0, 0, 1, 1, 0 };
    importer_floats(reader->source, AI_MATKEY_UVTRANSFORM(type, 0), 5, &given.x);
    float c = cosf(given.angle), s = sinf(given.angle);
    const float rows[2][3] = { { c * given.width, s * given.height, given.x - s * given.height },
                               { -s * given.width, c * given.height,
                                 1 - c * given.height - given.y } };
    memcpy(map->uv_transform, rows, sizeof rows);
}

static bool read_map(Reader *reader, unsigned type, MapKind kind)
{
    struct aiString name;
    ModelMap *map = &reader->material.maps[kind];
    if (!importer_text(reader->source, AI_MATKEY_TEXTURE(type, 0), &name) ||
        !*g_strstrip(name.data))
        return false;
    map->image = add_image(reader->model, reader->scene, name.data);
    float modes[2] = { aiTextureMapMode_Wrap, aiTextureMapMode_Wrap }, set = 0;
    read_number(reader, AI_MATKEY_MAPPINGMODE_U(type, 0), &modes[0]);
    read_number(reader, AI_MATKEY_MAPPINGMODE_V(type, 0), &modes[1]);
    for (int axis = 0; axis < 2; axis++)
        map->wrap[axis] = modes[axis] == aiTextureMapMode_Wrap     ? MAP_REPEAT
                          : modes[axis] == aiTextureMapMode_Mirror ? MAP_MIRROR
                                                                   : MAP_CLAMP;
    read_number(reader, AI_MATKEY_UVWSRC(type, 0), &set);
    if (set >= 1 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS) {
        map->uv_set = 1;
        reader->material.file_uv_sets[1] = (int)set;
    }
    read_uv_transform(reader, type, map);
    return true;
}

static bool read_color(const Reader *reader, const char *key, unsigned type, unsigned index,
                       float linear[3])
{
    float encoded[3];
    if (!importer_floats(reader->source, key, type, index, 3, encoded))
        return false;
    for (int i = 0; i < 3; i++)
        linear[i] = srgb_to_linear(CLAMP(encoded[i], 0, 1));
    return true;
}

// Blinn-Phong's exponent n looks like GGX's alpha = sqrt(2 / (n + 2)); Walter et al. 2007.
static float read_roughness(const Reader *reader)
{
    const float matt = 0.8f;
    float roughness = 1, exponent = 0, specular[3] = { 1, 1, 1 };
    if (read_number(reader, AI_MATKEY_ROUGHNESS_FACTOR, &roughness) && roughness > 0 &&
        roughness < 1)
        return roughness;
    read_number(reader, AI_MATKEY_SHININESS, &exponent);
    read_color(reader, AI_MATKEY_COLOR_SPECULAR, specular);
    bool shines = exponent > 0 && specular[0] + specular[1] + specular[2] > 0;
    return shines ? MIN(powf(2 / (exponent + 2), 0.25f), matt) : matt;
}

static void read_looks(Reader *reader)
{
    ModelMaterial *material = &reader->material;
    // Exporters write any colour beside a texture, even black, and mean the texture alone.
    if (!read_map(reader, aiTextureType_DIFFUSE, MAP_COLOR) &&
        !read_map(reader, aiTextureType_BASE_COLOR, MAP_COLOR))
        read_color(reader, AI_MATKEY_COLOR_DIFFUSE, material->color);
    if (read_map(reader, aiTextureType_EMISSIVE, MAP_EMISSIVE))
        material->emissive[0] = material->emissive[1] = material->emissive[2] = 1;
    else
        read_color(reader, AI_MATKEY_COLOR_EMISSIVE, material->emissive);
    read_map(reader, aiTextureType_NORMALS, MAP_NORMAL);
    struct aiString name;
    if (importer_text(reader->source, AI_MATKEY_TEXTURE(aiTextureType_HEIGHT, 0), &name))
        model_note(reader->model, "bump maps are not drawn");

    material->roughness = read_roughness(reader);
    read_number(reader, AI_MATKEY_METALLIC_FACTOR, &material->metallic);
    // Exporters disagree on whether 0 is clear or opaque, and nobody models what cannot be seen.
    float opacity = 1;
    if (read_number(reader, AI_MATKEY_OPACITY, &opacity) && opacity > 0 && opacity < 1)
        material->color[3] = opacity;
    if (read_map(reader, aiTextureType_OPACITY, MAP_OPACITY) || material->color[3] < 1)
        material->alpha_mode = ALPHA_BLEND;
}

void import_materials(Model *model, const struct aiScene *scene)
{
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        Reader reader = { model, scene, scene->mMaterials[i], model_bare_material(true) };
        struct aiString name;
        if (importer_text(reader.source, AI_MATKEY_NAME, &name) &&
            !g_str_equal(name.data, AI_DEFAULT_MATERIAL_NAME))
            reader.material.name = g_intern_string(name.data);
        read_looks(&reader);
        bool is_made_up =
            !*reader.material.name && reader.material.maps[MAP_COLOR].image == NO_INDEX;
        array_push(&model->materials, is_made_up ? model_bare_material(false) : reader.material);
    }
    array_push(&model->materials, model_bare_material(true));
}
