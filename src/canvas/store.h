// Owns every finished mesh: those made in setup for the run, those made in draw for one frame.
#pragma once

#include "canvas/mesh.h"
#include "resource/resources.h"

// Entering STAGE_DRAW forgets the meshes of the last frame.
void store_enter(Stage stage);

// What lets a mesh be drawn in less time.
typedef struct {
    FbVec3 center;
    float radius;
    bool solid;       // closed, with its triangles facing out: from outside, no back is seen
    bool translucent; // some vertex is
    bool one_color;   // every vertex has the same
    bool faceted;     // no triangle has different normals at its corners
} MeshTraits;

// Both copy the mesh. The second keeps it for the run, whatever the stage.
FbMesh store_add(const Mesh *mesh, bool solid);
FbMesh store_add_lasting(const Mesh *mesh, bool solid);

// True if the handle is from the stage that is running now.
bool store_has(FbMesh handle);
// Ends the render, in the name of `caller`, unless the handle is good.
void store_require(FbMesh handle, const char *caller);
// A view that holds until the next mesh is added. It must not be changed or freed.
Mesh store_mesh(FbMesh handle);
const MeshTraits *store_traits(FbMesh handle);

// Of all the meshes of this frame.
uint64_t store_frame_hash(void);
size_t store_frame_vertex_count(void);
