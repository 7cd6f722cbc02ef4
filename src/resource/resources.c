#include "resource/resources.h"

#include "base/error.h"
#include "base/file.h"

uint32_t resources_add(Resources *resources, const ResourceType *type, void *object)
{
    array_push(&resources->objects, (Resource){ type, object });
    return (uint32_t)resources->objects.count;
}

void *resources_find(const Resources *resources, const ResourceType *type, uint32_t id)
{
    bool found =
        id >= 1 && id <= resources->objects.count && resources->objects.items[id - 1].type == type;
    return found ? resources->objects.items[id - 1].object : NULL;
}

void resources_free(Resources *resources)
{
    array_each (resource, &resources->objects)
        resource->type->free(resource->object);
    array_free(&resources->objects);
}

Resources *scene_resources(void)
{
    static Resources resources;
    return &resources;
}

void *scene_resource(const ResourceType *type, uint32_t id, const char *caller)
{
    void *object = resources_find(scene_resources(), type, id);
    if (!object)
        die("%s was given a %s that was never made", caller, type->name);
    return object;
}

char *scene_file_path(const char *path, const char *caller)
{
    if (scene_resources()->stage != STAGE_SETUP)
        die("%s belongs in setup", caller);
    if (!path)
        die("%s was given no path", caller);
    return path_from(scene_resources()->files.folder, path);
}
