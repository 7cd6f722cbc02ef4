// Reads glTF 2 and GLB. assimp is not used for these, since it drops interpolation modes and more.
#pragma once

#include "model/model.h"
#include "resource/files.h"

bool gltf_read(Model *model, InputFiles *files, GBytes *file);
