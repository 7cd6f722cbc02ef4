// The one owner of all that a run loads or builds. A scene holds handles to these, and frees
// nothing.
#pragma once

#include "resource/files.h"

// Which of the scene's functions is running.
typedef enum { STAGE_SETUP, STAGE_STEP, STAGE_DRAW } Stage;

// Each kind of resource defines one of these, and is known by its address.
typedef struct {
    const char *name; // for errors: "texture"
    void (*free)(void *object);
} ResourceType;

typedef struct {
    const ResourceType *type;
    void *object;
} Resource;

typedef ARRAY(Resource) ResourceList;

// In the id of an object that lasts only until the next stage.
constexpr uint32_t RESOURCE_IS_TEMPORARY = 0x40000000;

// Starts as all zeros.
typedef struct {
    InputFiles files;
    Stage stage;
    uint32_t stage_serial; // differs from one call of `draw` or `step` to the next; 0 in setup
    ResourceList objects, temporaries, caches;
} Resources;

// Comes before each call of a scene's function, and frees the temporaries of the last.
void resources_enter(Resources *resources, Stage stage);

// Takes the object, and gives its handle's id. That is never 0.
uint32_t resources_add(Resources *resources, const ResourceType *type, void *object);
// The same in setup. Afterwards the object is a temporary, whose id is the same whenever the same
// moment is drawn.
uint32_t resources_add_for_stage(Resources *resources, const ResourceType *type, void *object);
// The run's one object of a type, which starts as `size` zeros: for what is worked out on demand.
void *resources_cache(Resources *resources, const ResourceType *type, size_t size);
// nullptr unless the id is that of an object of this type.
void *resources_find(const Resources *resources, const ResourceType *type, uint32_t id);
void resources_free(Resources *resources);

// ---- For the scene API, whose loading calls take no context ----

// Those of the one scene that this process runs. Other code is passed them.
Resources *scene_resources();
// Each of these ends the render, in the name of `caller`, if the scene has misused it.
void *scene_resource(const ResourceType *type, uint32_t id, const char *caller);
// Where a file that the scene names lies. Files are loaded in setup.
char *scene_file_path(const char *path, const char *caller);
