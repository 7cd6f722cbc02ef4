#include "resource/texture.h"

#include "base/error.h"
#include "image/png_read.h"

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
    input_announce(&resources->files, path);
    g_auto(PngFile) file = { 0 };
    Image image = { 0 };
    bool ok = png_file_open(&file, path) &&
              (MAX(file.width, file.height) <= TEXTURE_MAX_SIDE ||
               fail("%s is %dx%d; the limit for a texture is %d a side", path, file.width,
                    file.height, TEXTURE_MAX_SIDE)) &&
              png_decode(&file, &image);
    if (!ok) {
        image_free(&image);
        return (FbTexture){ 0 };
    }
    input_add_content(&resources->files, file.bytes.items, file.bytes.count);
    return texture_add(resources, image);
}
