// Makes a model ready to draw. Its calls of the scene API are in model.c too.
#pragma once

#include "model/asset.h"

typedef enum {
    MODEL_WHOLE,
    MODEL_UNTEXTURED,
    MODEL_SHAPE, // nor the colours of its faces
} ModelDetail;

// In setup. Makes its meshes, reads its textures, and prints its notes.
bool model_prepare(Resources *resources, FbModel model, ModelDetail detail);
