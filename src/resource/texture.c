#include "resource/texture.h"

#include "base/hash.h"
#include "image/decode.h"

static const size_t MAX_FILE_BYTES = G_MAXINT32;

static void free_texture(void *object)
{
    Texture *texture = object;
    image_free(&texture->image);
    g_free(texture->job);
    g_free(texture);
}

const ResourceType TEXTURE_RESOURCE = { "texture", free_texture };

static bool has_clear_border(const Image *image)
{
    enum { FAINT = 51 };
    for (int y = 0; y < image->height; y++) {
        int step = y == 0 || y == image->height - 1 ? 1 : MAX(image->width - 1, 1);
        for (int x = 0; x < image->width; x += step) {
            if (pixel_alpha(image_row(image, y)[x]) > FAINT)
                return false;
        }
    }
    return true;
}

static Texture *texture_of(Image image)
{
    Texture *texture = g_new0(Texture, 1);
    texture->image = image;
    texture->fades_out = has_clear_border(&image);
    for (size_t i = 0; i < image_area(&image); i++)
        texture->translucent |= image.pixels[i] < PIXEL_OPAQUE;
    return texture;
}

FbTexture texture_add(Resources *resources, Image image)
{
    return (FbTexture){ resources_add(resources, &TEXTURE_RESOURCE, texture_of(image)) };
}

static FbTexture add_keyed(Resources *resources, Texture *texture, const void *content, size_t size)
{
    Size own = { texture->image.width, texture->image.height };
    texture->key =
        hash_bytes(hash_bytes((uintptr_t)texture->paint, &own, sizeof own), content, size);
    return (FbTexture){ resources_add_for_stage(resources, &TEXTURE_RESOURCE, texture) };
}

FbTexture texture_add_made(Resources *resources, Image image)
{
    return add_keyed(resources, texture_of(image), image.pixels,
                     image_area(&image) * sizeof(Pixel));
}

FbTexture texture_add_painted(Resources *resources, Size size, TexturePainter paint,
                              const void *job, size_t job_size)
{
    Texture *texture = g_new(Texture, 1);
    *texture = (Texture){
        { size.width, size.height, nullptr }, true, .paint = paint, g_memdup2(job, job_size)
    };
    return add_keyed(resources, texture, job, job_size);
}

FbTexture texture_load(Resources *resources, const char *path)
{
    g_auto(Bytes) file = {};
    Image image = {};
    if (!input_read(&resources->files, path, MAX_FILE_BYTES, &file) ||
        !image_decode(path, file.items, file.count, TEXTURE_MAX_SIDE, &image)) {
        image_free(&image);
        return (FbTexture){};
    }
    return texture_add(resources, image);
}
