#include "canvas/id_names.h"

#include "base/error.h"
#include "flipbook.h"

const ResourceType ID_NAME_RESOURCE = { "id name", g_free };

void fb_id_name(uint32_t id, const char *name)
{
    Resources *resources = scene_resources();
    if (resources->stage != STAGE_SETUP)
        die("%s belongs in setup", __func__);
    if (id == 0 || !name)
        die("%s needs an id above 0, and a name", __func__);
    IdName *entry = g_malloc(sizeof *entry + strlen(name) + 1);
    entry->id = id;
    memcpy(entry->name, name, strlen(name) + 1);
    resources_add(resources, &ID_NAME_RESOURCE, entry);
}
