// assimp's meshes as primitives.
#pragma once

#include "model/importer.h"
#include "model/model.h"

// The model's materials must have been read. The mesh has only one kind of face.
Primitive import_mesh(const Model *model, const struct aiMesh *mesh);
