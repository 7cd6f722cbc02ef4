// Primitives that are compressed with Draco, whose own library has no C interface. Each is handed
// to assimp as a small glTF file of its own.
#pragma once

#include "model/gltf_accessor.h"
#include "model/importer.h"

#define DRACO_EXTENSION "KHR_draco_mesh_compression"

typedef struct {
    const char *name;
    AccessorLayout layout;
} DracoAttribute;

typedef struct {
    const struct aiScene *scene, *faces; // the same, for a small mesh
    // All but the positions travel as sets of colours, which assimp leaves as they are.
    DracoAttribute sets[AI_MAX_NUMBER_OF_COLOR_SETS];
    size_t set_count;
} DracoMesh;

bool draco_decode(DracoMesh *mesh, Gltf *gltf, const json_t *primitive);
void draco_free(DracoMesh *mesh);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DracoMesh, draco_free)

// As gltf_read_floats() and gltf_read_indices(). nullptr for an attribute that is not compressed.
float *draco_read_floats(const DracoMesh *mesh, const char *name, size_t width, size_t *count);
uint32_t *draco_read_indices(const DracoMesh *mesh, size_t *count);
