// assimp's materials, most of which are Phong's, as metal and roughness.
#pragma once

#include "model/importer.h"
#include "model/model.h"

// Keeps the scene's numbering. One that assimp has made up gets no name. A white one is added last,
// for meshes that have colours and no material.
void import_materials(Model *model, const struct aiScene *scene);
