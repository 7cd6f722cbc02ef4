// A model's file as a scene.
#pragma once

#include "model/model.h"
#include "resource/resources.h"

#include "flipbook.h"

// Reads all but its textures. nullptr on failure; else the resources own the model.
const Model *model_scene_load(Resources *resources, const char *path, FbScene *definition);
// Once the parameters are set: reads the textures, and fits the duration to the chosen animation.
// `asked` is --duration, or 0.
bool model_scene_prepare(Resources *resources, FbScene *definition, double asked);
