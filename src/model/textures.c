#include "model/textures.h"

#include "base/error.h"
#include "image/decode.h"
#include "model/references.h"
#include "resource/texture.h"

// A texture is an image's colours under an alpha, which may be another image's or none.
typedef struct {
    int color, alpha; // images, or NO_INDEX
    FbTexture texture;
} Combination;

typedef struct {
    const Model *model;
    Resources *resources;
    ARRAY(Combination) combinations;
} Loader;

static bool read_image(const Loader *loader, int index, Image *image)
{
    const ModelImage *source = &loader->model->images.items[index];
    if (source->bytes)
        return image_decode(source->name, g_bytes_get_data(source->bytes, NULL),
                            g_bytes_get_size(source->bytes), TEXTURE_MAX_SIDE, image);
    g_autofree char *path = reference_find(loader->model->path, source->name, "texture");
    g_auto(Bytes) bytes = { 0 };
    return path && input_read(&loader->resources->files, path, MODEL_MAX_FILE_SIZE, &bytes) &&
           image_decode(path, bytes.items, bytes.count, TEXTURE_MAX_SIDE, image);
}

static bool has_alpha(const Image *image)
{
    for (size_t i = 0; i < image_area(image); i++) {
        if (image->pixels[i] < PIXEL_OPAQUE)
            return true;
    }
    return false;
}

// From the nearest pixel, where the sizes differ.
static void take_alpha(Image *image, const Image *opacity)
{
    int channel = has_alpha(opacity) ? 3 : 1;
    for (int y = 0; y < image->height; y++) {
        const Pixel *from = image_row(opacity, y * opacity->height / image->height);
        Pixel *to = image_row(image, y);
        for (int x = 0; x < image->width; x++)
            to[x] = (to[x] & ~PIXEL_OPAQUE) |
                    pixel_channel(from[x * opacity->width / image->width], channel) << 24;
    }
}

static bool combine(const Loader *loader, Combination wanted, Image *image)
{
    g_auto(Image) opacity = { 0 };
    bool is_apart = wanted.alpha != NO_INDEX && wanted.alpha != wanted.color;
    if ((wanted.color != NO_INDEX && !read_image(loader, wanted.color, image)) ||
        (is_apart && !read_image(loader, wanted.alpha, &opacity)))
        return false;
    if (wanted.color == NO_INDEX) {
        image_resize(image, opacity.width, opacity.height);
        pixels_fill(image->pixels, image_area(image), UINT32_MAX);
    }
    if (is_apart)
        take_alpha(image, &opacity);
    for (size_t i = 0; wanted.alpha == NO_INDEX && i < image_area(image); i++)
        image->pixels[i] |= PIXEL_OPAQUE;
    return true;
}

static bool find_texture(Loader *loader, int color, int alpha, FbTexture *texture)
{
    if (color == NO_INDEX && alpha == NO_INDEX)
        return true;
    array_each (known, &loader->combinations) {
        if (known->color == color && known->alpha == alpha) {
            *texture = known->texture;
            return true;
        }
    }
    Combination wanted = { .color = color, .alpha = alpha };
    Image image = { 0 };
    if (!combine(loader, wanted, &image)) {
        image_free(&image);
        return false;
    }
    *texture = wanted.texture = texture_add(loader->resources, image);
    ((Texture *)resources_find(loader->resources, &TEXTURE_RESOURCE, texture->id))->is_straight =
        true;
    array_push(&loader->combinations, wanted);
    return true;
}

static bool load_material(Loader *loader, const ModelMaterial *material, MaterialTextures *textures)
{
    int opacity = material->maps[MAP_OPACITY].image;
    if (opacity == NO_INDEX && material->alpha_mode != ALPHA_OPAQUE)
        opacity = material->maps[MAP_COLOR].image;
    for (int kind = 0; kind < MAP_OPACITY; kind++) {
        if (!find_texture(loader, material->maps[kind].image,
                          kind == MAP_COLOR ? opacity : NO_INDEX, &textures->of[kind]))
            return false;
    }
    return true;
}

bool asset_load_textures(ModelAsset *asset, Resources *resources)
{
    const Model *model = &asset->model;
    if (model->missing_materials)
        return fail("its file of materials %s is missing", model->missing_materials);
    Loader loader = { .model = model, .resources = resources };
    bool ok = true;
    for (size_t i = 0; ok && i < model->parts.count; i++) {
        uint32_t material = model->primitives.items[model->parts.items[i].primitive].material;
        ok = load_material(&loader, &model->materials.items[material],
                           &asset->textures.items[material]);
    }
    array_free(&loader.combinations);
    return ok;
}
