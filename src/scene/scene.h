// Finding and loading a scene: a built-in one, a C file, a shader or a model.
// A scene's state is its static variables, so a process loads and runs only one.
#pragma once

#include "model/model.h"
#include "resource/resources.h"
#include "scene/memory.h"
#include "scene/param.h"
#include "scene/shader_graph.h"

enum { SCENE_MAX_FPS = 10000, SCENE_MAX_SECONDS = 1000000 };

typedef struct {
    const char *name;   // for messages, and the default output folder
    const char *folder; // of its source; nullptr if it is built in
    FbScene definition; // with the defaults filled in; a shader scene has no `draw`
    Params params;
    ShaderGraph *shader; // the scene itself, or its post-processing; else nullptr
    const Model *model;  // that it shows on a turntable; else nullptr
    uint64_t source_hash;
    Resources *resources; // all that it loads or builds
    SceneMemory memory;
} Scene;

// Sorted by name, and ended by nullptr.
const FbScene *const *scene_built_ins();
const char *scene_built_in_source(const char *name);
// True for the name of a file that scene_load() would read, rather than of a built-in scene.
bool scene_is_file(const char *argument);
bool scene_load(Scene *scene, const char *argument);
