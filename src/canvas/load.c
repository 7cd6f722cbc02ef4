// Pictures and text that a scene loads.
#include "base/error.h"
#include "resource/texture.h"

FbTexture fb_load_texture(const char *png_path)
{
    g_autofree char *path = scene_file_path(png_path, __func__);
    FbTexture texture = texture_load(scene_resources(), path);
    if (!texture.id)
        die("%s", error_last()->message);
    return texture;
}

const char *fb_load_text(const char *path)
{
    enum { LIMIT = 1 << 30 };
    static const ResourceType TEXT_RESOURCE = { "text", g_free };
    g_autofree char *found = scene_file_path(path, __func__);
    char *text = input_read_text(&scene_resources()->files, found, LIMIT);
    if (!text)
        die("%s", error_last()->message);
    resources_add(scene_resources(), &TEXT_RESOURCE, text);
    return text;
}
