// From a file of any format to a Model that is sound and ready to draw. Textures are read later.
#pragma once

#include "model/model.h"
#include "resource/files.h"

// As they would stand in a sentence.
extern const char MODEL_EXTENSIONS[];

bool model_is_file(const char *path);
// `model` starts as all zeros, and is the caller's to free in any case. Errors begin with the path.
bool model_load(Model *model, InputFiles *files, const char *path);
