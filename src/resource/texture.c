#include "resource/texture.h"

#include "image/decode.h"

static const size_t MAX_FILE_BYTES = G_MAXINT32;

static void free_texture(void *object)
{
    Texture *texture = object;
    image_free(&texture->image);
    g_free(texture);
}

const ResourceType TEXTURE_RESOURCE = { "texture", free_texture };

FbTexture texture_add(Resources *resources, Image image)
{
    Texture *texture = g_new0(Texture, 1);
    texture->image = image;
    for (size_t i = 0; i < image_area(&image); i++)
        texture->translucent |= image.pixels[i] < PIXEL_OPAQUE;
    return (FbTexture){ resources_add(resources, &TEXTURE_RESOURCE, texture) };
}

FbTexture texture_load(Resources *resources, const char *path)
{
    g_auto(Bytes) file = { 0 };
    Image image = { 0 };
    if (!input_read(&resources->files, path, MAX_FILE_BYTES, &file) ||
        !image_decode(path, file.items, file.count, TEXTURE_MAX_SIDE, &image)) {
        image_free(&image);
        return (FbTexture){ 0 };
    }
    return texture_add(resources, image);
}
