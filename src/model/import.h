// Reads OBJ, STL, PLY, FBX and Collada, through assimp.
#pragma once

#include "model/model.h"
#include "resource/files.h"

// `has_facet_normals` is for STL, whose normals say nothing new and are often zero or wrong.
bool import_model(Model *model, InputFiles *files, GBytes *file, bool has_facet_normals);
