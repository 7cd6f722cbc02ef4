// The scene that shows a model. It is written on the public API, as a user's would be.
#pragma once

#include "flipbook.h"

// Its parameters offer the model's own animations and cameras.
FbScene turntable_scene(FbModel model);

// What its parameters have chosen.
typedef struct {
    FbModel model;
    bool has_textures, is_clay;
    double duration;
} TurntableChoices;

// `asked` is --duration, or 0.
TurntableChoices turntable_settle(double asked);
