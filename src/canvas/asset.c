#include "canvas/asset.h"

#include "base/file.h"
#include "base/hash.h"
#include "canvas/store.h"
#include "image/png_read.h"

enum { TEXT_LIMIT = 1 << 30 };

static const char *asset_folder;
static ARRAY(Texture) textures;
static ARRAY(char *) texts; // a scene frees nothing
static uint64_t content_hash;
static void (*file_watcher)(const char *path);

void asset_set_folder(const char *folder)
{
    asset_folder = g_intern_string(folder);
}

void asset_set_watcher(void (*watcher)(const char *path))
{
    file_watcher = watcher;
}

void asset_announce(const char *path)
{
    if (file_watcher)
        file_watcher(path);
}

void asset_note(const void *content, size_t size)
{
    content_hash = hash_bytes(content_hash, content, size);
}

uint64_t asset_hash(void)
{
    return content_hash;
}

FbTexture asset_load_texture(const char *path)
{
    asset_announce(path);
    g_auto(PngFile) file = { 0 };
    Texture texture = { 0 };
    bool ok = png_file_open(&file, path) &&
              (MAX(file.width, file.height) <= TEXTURE_MAX_SIDE ||
               fail("%s is %dx%d; the limit for a texture is %d a side", path, file.width,
                    file.height, TEXTURE_MAX_SIDE)) &&
              png_decode(&file, &texture.image);
    if (!ok) {
        image_free(&texture.image);
        return (FbTexture){ 0 };
    }
    for (size_t i = 0; i < image_area(&texture.image); i++)
        texture.translucent |= texture.image.pixels[i] < PIXEL_OPAQUE;
    asset_note(file.bytes.items, file.bytes.count);
    array_push(&textures, texture);
    return (FbTexture){ (uint32_t)textures.count };
}

const Texture *asset_texture(FbTexture handle)
{
    return handle.id >= 1 && handle.id <= textures.count ? &textures.items[handle.id - 1] : NULL;
}

static char *locate(const char *path, const char *caller)
{
    if (store_stage() != STAGE_SETUP)
        die("%s belongs in setup", caller);
    if (!path)
        die("%s was given no path", caller);
    return path_from(asset_folder, path);
}

FbTexture fb_load_texture(const char *png_path)
{
    g_autofree char *path = locate(png_path, __func__);
    FbTexture texture = asset_load_texture(path);
    if (!texture.id)
        die("%s", error_last()->message);
    return texture;
}

const char *fb_load_text(const char *path)
{
    g_autofree char *found = locate(path, __func__);
    asset_announce(found);
    char *text = file_read_text(found, TEXT_LIMIT);
    if (!text)
        die("%s", error_last()->message);
    asset_note(text, strlen(text));
    array_push(&texts, text);
    return text;
}
