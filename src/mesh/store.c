#include "mesh/store.h"

#include "base/error.h"
#include "base/hash.h"

// The top bits of an id.
enum { ID_OF_FRAME = 1 << 30, ID_OF_UNIT = 1 << 29, ID_INDEX = ID_OF_UNIT - 1 };

typedef struct {
    Mesh mesh;
    MeshTraits traits;
} LastingMesh;

typedef struct {
    uint32_t start, count;
} Span;

typedef struct {
    Span vertices, extras, triangles, indices, polylines;
    uint32_t flags;
    MeshTraits traits;
} FrameMesh;

struct MeshStore {
    const Resources *resources;
    ARRAY(LastingMesh) lasting;
    size_t lasting_vertices;
    LastingMesh units[UNIT_SHAPES * UNIT_DETAILS];
    // A frame makes many small meshes, so they lie end to end. Indices count from each one's start.
    Mesh pool;
    ARRAY(FrameMesh) of_frame;
    uint32_t frame_serial; // a handle's `frame`; 0 for one that lasts
    int open_recordings;
};

static void free_store(void *object)
{
    MeshStore *store = object;
    array_each (entry, &store->lasting)
        mesh_free(&entry->mesh);
    for (size_t i = 0; i < G_N_ELEMENTS(store->units); i++)
        mesh_free(&store->units[i].mesh);
    mesh_free(&store->pool);
    array_free(&store->lasting);
    array_free(&store->of_frame);
    g_free(store);
}

MeshStore *mesh_store_of(Resources *resources)
{
    static const ResourceType TYPE = { "mesh store", free_store };
    MeshStore *store = resources_cache(resources, &TYPE, sizeof *store);
    store->resources = resources;
    return store;
}

void store_begin_frame(MeshStore *store)
{
    mesh_clear(&store->pool);
    store->of_frame.count = 0;
    store->frame_serial = MAX(store->frame_serial + 1, 1);
}

#define APPEND(to, from, field)                                                                    \
    (array_append(&(to)->field, (from)->field.items, (from)->field.count),                         \
     (Span){ (uint32_t)((to)->field.count - (from)->field.count), (uint32_t)(from)->field.count })

static FrameMesh append(Mesh *pool, const Mesh *mesh)
{
    return (FrameMesh){ APPEND(pool, mesh, vertices),  APPEND(pool, mesh, extras),
                        APPEND(pool, mesh, triangles), APPEND(pool, mesh, indices),
                        APPEND(pool, mesh, polylines), .flags = mesh->flags };
}

static FbMesh keep(MeshStore *store, Mesh mesh)
{
    store->lasting_vertices += mesh.vertices.count + 1;
    mesh_require_size(store->lasting_vertices - 1);
    array_push(&store->lasting, (LastingMesh){ mesh, mesh_traits(&mesh) });
    return (FbMesh){ (uint32_t)store->lasting.count, 0 }; // from 1, so that zero is no mesh
}

FbMesh store_add(MeshStore *store, const Mesh *mesh)
{
    if (store->resources->stage == STAGE_STEP)
        die("a mesh cannot be made in step; make it in setup or in draw");
    if (store->resources->stage == STAGE_SETUP) {
        Mesh copy = { .flags = mesh->flags };
        append(&copy, mesh);
        return keep(store, copy);
    }
    mesh_require_size(store->pool.vertices.count + mesh->vertices.count + store->of_frame.count);
    FrameMesh entry = append(&store->pool, mesh);
    entry.traits = mesh_traits(mesh);
    array_push(&store->of_frame, entry);
    return (FbMesh){ (uint32_t)store->of_frame.count, store->frame_serial };
}

FbMesh store_take(MeshStore *store, Mesh *mesh)
{
    bool lasts = store->resources->stage == STAGE_SETUP;
    FbMesh handle = lasts ? keep(store, *mesh) : store_add(store, mesh);
    if (!lasts)
        mesh_free(mesh);
    *mesh = (Mesh){};
    return handle;
}

FbMesh store_unit(MeshStore *store, UnitShape shape, int detail)
{
    uint32_t index = shape * UNIT_DETAILS + (uint32_t)detail;
    LastingMesh *unit = &store->units[index];
    if (unit->mesh.vertices.count == 0) {
        unit->mesh = unit_mesh(shape, detail);
        unit->traits = mesh_traits(&unit->mesh);
    }
    return (FbMesh){ ID_OF_UNIT | (index + 1), 0 };
}

void store_require(const MeshStore *store, FbMesh handle, const char *caller)
{
    if (handle.frame && handle.frame != store->frame_serial)
        die("%s was given a mesh from an earlier draw; make it in setup to keep it", caller);
    if (handle.id < 1 || handle.id > (handle.frame ? store->of_frame.count : store->lasting.count))
        die("%s was given a mesh that was never made", caller);
}

MeshId store_id(FbMesh handle)
{
    return handle.frame ? handle.id | ID_OF_FRAME : handle.id;
}

static const LastingMesh *find_lasting(const MeshStore *store, MeshId id)
{
    return (id & ID_OF_UNIT ? store->units : store->lasting.items) + ((id & ID_INDEX) - 1);
}

#define VIEW(field) .field = { store->pool.field.items + entry->field.start, entry->field.count, 0 }

Mesh store_mesh(const MeshStore *store, MeshId id)
{
    if (!(id & ID_OF_FRAME))
        return find_lasting(store, id)->mesh;
    const FrameMesh *entry = &store->of_frame.items[(id & ID_INDEX) - 1];
    return (Mesh){ VIEW(vertices), VIEW(extras),    VIEW(triangles),
                   VIEW(indices),  VIEW(polylines), entry->flags };
}

const MeshTraits *store_traits(const MeshStore *store, MeshId id)
{
    return id & ID_OF_FRAME ? &store->of_frame.items[(id & ID_INDEX) - 1].traits
                            : &find_lasting(store, id)->traits;
}

int *store_open_recordings(MeshStore *store)
{
    return &store->open_recordings;
}

static uint64_t hash_mesh(const Mesh *mesh)
{
    uint64_t hash = hash_bytes(0, mesh->vertices.items, array_bytes(&mesh->vertices));
    hash = hash_bytes(hash, mesh->extras.items, array_bytes(&mesh->extras));
    hash = hash_bytes(hash, mesh->triangles.items, array_bytes(&mesh->triangles));
    hash = hash_bytes(hash, mesh->indices.items, array_bytes(&mesh->indices));
    return hash_bytes(hash, mesh->polylines.items, array_bytes(&mesh->polylines));
}

uint64_t store_mesh_hash(const MeshStore *store, MeshId id)
{
    Mesh mesh = store_mesh(store, id);
    return id & ID_OF_FRAME ? hash_mesh(&mesh) + mesh.flags : id;
}

uint64_t store_frame_hash(const MeshStore *store)
{
    return hash_mesh(&store->pool);
}
