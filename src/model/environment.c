#include "model/environment.h"

#include "base/error.h"
#include "model/model.h"
#include "model/prefilter.h"
#include "model/room.h"

static void free_environment(void *atlas)
{
    light_image_free(atlas);
    g_free(atlas);
}

const ResourceType ENVIRONMENT_RESOURCE = { "environment", free_environment };

FbEnvironment fb_load_environment(const char *hdr_path)
{
    enum { ROOM_SIDE = 256, PICTURE_SIDE = 512, WIDEST_PANORAMA = 1024 };
    Resources *resources = scene_resources();
    g_autofree char *path = scene_file_path(hdr_path ? hdr_path : "", __func__);
    g_auto(Bytes) file = {};
    g_auto(LightImage) panorama = hdr_path ? (LightImage){} : room_panorama();
    if (hdr_path && !input_read(&resources->files, path, MODEL_MAX_FILE_SIZE, &file))
        die("%s: %s", __func__, error_last()->message);
    if (hdr_path && !radiance_decode(file.items, file.count, WIDEST_PANORAMA, &panorama))
        die("%s: %s", path, error_last()->message);
    LightImage atlas = environment_prefilter(&panorama, hdr_path ? PICTURE_SIDE : ROOM_SIDE);
    return (FbEnvironment){ resources_add(resources, &ENVIRONMENT_RESOURCE,
                                          g_memdup2(&atlas, sizeof atlas)) };
}
