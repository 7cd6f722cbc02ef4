#include "resource/resources.h"

#include "base/error.h"
#include "base/file.h"

// Later objects may refer to earlier ones.
static void clear_list(ResourceList *list)
{
    while (list->count > 0) {
        Resource last = list->items[--list->count];
        last.type->free(last.object);
    }
}

void resources_enter(Resources *resources, Stage stage)
{
    clear_list(&resources->temporaries);
    resources->stage = stage;
    resources->stage_serial = stage == STAGE_SETUP ? 0 : MAX(resources->stage_serial + 1, 1);
}

uint32_t resources_add(Resources *resources, const ResourceType *type, void *object)
{
    array_push(&resources->objects, (Resource){ type, object });
    return (uint32_t)resources->objects.count;
}

uint32_t resources_add_for_stage(Resources *resources, const ResourceType *type, void *object)
{
    if (resources->stage == STAGE_SETUP)
        return resources_add(resources, type, object);
    array_push(&resources->temporaries, (Resource){ type, object });
    return (uint32_t)resources->temporaries.count | RESOURCE_IS_TEMPORARY;
}

void *resources_cache(Resources *resources, const ResourceType *type, size_t size)
{
    array_each (cache, &resources->caches) {
        if (cache->type == type)
            return cache->object;
    }
    array_push(&resources->caches, (Resource){ type, g_malloc0(size) });
    return array_last(&resources->caches)->object;
}

void *resources_find(const Resources *resources, const ResourceType *type, uint32_t id)
{
    const ResourceList *list =
        id & RESOURCE_IS_TEMPORARY ? &resources->temporaries : &resources->objects;
    uint32_t index = (id & ~RESOURCE_IS_TEMPORARY) - 1;
    return index < list->count && list->items[index].type == type ? list->items[index].object
                                                                  : nullptr;
}

void resources_free(Resources *resources)
{
    ResourceList *lists[] = { &resources->temporaries, &resources->caches, &resources->objects };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        clear_list(lists[i]);
        array_free(lists[i]);
    }
}

Resources *scene_resources()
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
