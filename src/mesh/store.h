// Holds every finished mesh: those made in setup for the run, those made in draw for one frame, and
// the unit shapes that calls such as fb_sphere draw.
#pragma once

#include "mesh/traits.h"
#include "mesh/unit.h"
#include "resource/resources.h"

typedef struct MeshStore MeshStore;

// It is one of the resources, made when it is first asked for.
MeshStore *mesh_store_of(Resources *resources);
// Forgets the meshes of the last frame.
void store_begin_frame(MeshStore *store);

// For the run if this is setup, and else for the frame. The first copies the mesh; the second takes
// it, and leaves it empty.
FbMesh store_add(MeshStore *store, const Mesh *mesh);
FbMesh store_take(MeshStore *store, Mesh *mesh);
FbMesh store_unit(MeshStore *store, UnitShape shape, int detail);

// Ends the render, in the name of `caller`, unless the handle is good.
void store_require(const MeshStore *store, FbMesh handle, const char *caller);

// A handle that is the same each time that a moment is drawn. It is good for this frame.
typedef uint32_t MeshId;

MeshId store_id(FbMesh handle);
// A view that holds until the next mesh is added. It must not be changed or freed.
Mesh store_mesh(const MeshStore *store, MeshId id);
const MeshTraits *store_traits(const MeshStore *store, MeshId id);

// How many meshes have been begun and not yet ended.
int *store_open_recordings(MeshStore *store);

// It stands for the same mesh in any frame.
uint64_t store_mesh_hash(const MeshStore *store, MeshId id);
// Of all the meshes of this frame.
uint64_t store_frame_hash(const MeshStore *store);
