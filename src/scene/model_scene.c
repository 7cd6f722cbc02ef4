#include "scene/model_scene.h"

#include "base/error.h"
#include "canvas/model.h"
#include "scene/guard.h"
#include "scene/turntable.h"

const Model *model_scene_load(Resources *resources, const char *path, FbScene *definition)
{
    guard_begin(path, nullptr);
    guard_enter_scene("the model's importer");
    FbModel model = asset_load(resources, path);
    guard_leave_scene();
    guard_end();
    if (!model.id)
        return nullptr;
    *definition = turntable_scene(model);
    return &((const ModelAsset *)resources_find(resources, &MODEL_RESOURCE, model.id))->model;
}

bool model_scene_prepare(Resources *resources, FbScene *definition, double asked)
{
    TurntableChoices choices = turntable_settle(asked);
    definition->duration = choices.duration;
    ModelDetail detail = choices.is_clay        ? MODEL_SHAPE
                         : choices.has_textures ? MODEL_WHOLE
                                                : MODEL_UNTEXTURED;
    return model_prepare(resources, choices.model, detail) ||
           fail_advice("--set textures=off renders it without textures");
}
