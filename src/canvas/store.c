#include "canvas/store.h"

#include "base/hash.h"

typedef struct {
    uint32_t start, count;
} Span;

typedef struct {
    Span vertices, triangles, steps, paths;
    MeshTraits traits;
} Entry;

// Meshes end to end. Each one's indices count from its own start.
typedef struct {
    Mesh all;
    ARRAY(Entry) entries;
} Shelf;

static Shelf lasting, passing;
static uint32_t frame_serial; // a handle's `frame`; 0 for a lasting mesh

void store_enter(Stage stage)
{
    scene_resources()->stage = stage;
    if (stage == STAGE_DRAW) {
        mesh_clear(&passing.all);
        passing.entries.count = 0;
        frame_serial = MAX(frame_serial + 1, 1);
    }
}

static bool is_faceted(const Mesh *mesh)
{
    array_each (triangle, &mesh->triangles) {
        FbVec3 first = mesh->vertices.items[triangle->corner[0]].normal;
        for (int i = 1; i < 3; i++) {
            if (!is_zero(fb_sub(mesh->vertices.items[triangle->corner[i]].normal, first)))
                return false;
        }
    }
    return true;
}

static MeshTraits measure(const Mesh *mesh, bool solid)
{
    MeshTraits traits = { .solid = solid, .one_color = true, .faceted = is_faceted(mesh) };
    if (mesh->vertices.count == 0)
        return traits;
    const Vertex *first = mesh->vertices.items;
    FbVec3 low = first->position, high = low;
    array_each (vertex, &mesh->vertices) {
        FbVec3 at = vertex->position;
        low = fb_vec3(MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z));
        high = fb_vec3(MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z));
        traits.translucent |= vertex->color < PIXEL_OPAQUE;
        traits.one_color &= vertex->color == first->color;
    }
    traits.center = fb_between(low, high, 0.5f);
    float farthest = 0;
    array_each (vertex, &mesh->vertices) {
        FbVec3 offset = fb_sub(vertex->position, traits.center);
        farthest = MAX(farthest, fb_dot(offset, offset));
    }
    traits.radius = sqrtf(farthest);
    if (!isfinite(traits.radius + fb_length(traits.center)))
        die("a shape reaches to infinity, or beyond the limit of 1e18 units");
    return traits;
}

#define SHELVE(shelf, mesh, field)                                                                 \
    (array_append(&(shelf)->all.field, (mesh)->field.items, (mesh)->field.count),                  \
     (Span){ (uint32_t)((shelf)->all.field.count - (mesh)->field.count),                           \
             (uint32_t)(mesh)->field.count })

static uint32_t shelve(Shelf *shelf, const Mesh *mesh, bool solid)
{
    mesh_require_size(shelf->all.vertices.count + mesh->vertices.count + shelf->entries.count);
    Entry entry = { SHELVE(shelf, mesh, vertices), SHELVE(shelf, mesh, triangles),
                    SHELVE(shelf, mesh, steps), SHELVE(shelf, mesh, paths), measure(mesh, solid) };
    array_push(&shelf->entries, entry);
    return (uint32_t)shelf->entries.count; // from 1, so that a zeroed handle is no mesh
}

FbMesh store_add_lasting(const Mesh *mesh, bool solid)
{
    return (FbMesh){ shelve(&lasting, mesh, solid), 0 };
}

FbMesh store_add(const Mesh *mesh, bool solid)
{
    if (scene_resources()->stage == STAGE_STEP)
        die("a mesh cannot be made in step; make it in setup or in draw");
    if (scene_resources()->stage == STAGE_SETUP)
        return store_add_lasting(mesh, solid);
    return (FbMesh){ shelve(&passing, mesh, solid), frame_serial };
}

static const Shelf *shelf_of(FbMesh handle)
{
    return handle.frame ? &passing : &lasting;
}

bool store_has(FbMesh handle)
{
    return handle.id && handle.frame == frame_serial;
}

void store_require(FbMesh handle, const char *caller)
{
    if (handle.frame && handle.frame != frame_serial)
        die("%s was given a mesh from an earlier draw; make it in setup to keep it", caller);
    if (handle.id < 1 || handle.id > shelf_of(handle)->entries.count)
        die("%s was given a mesh that was never made", caller);
}

#define VIEW(shelf, entry, field)                                                                  \
    .field = { (shelf)->all.field.items + (entry)->field.start, (entry)->field.count, 0 }

Mesh store_mesh(FbMesh handle)
{
    const Shelf *shelf = shelf_of(handle);
    const Entry *entry = &shelf->entries.items[handle.id - 1];
    return (Mesh){ VIEW(shelf, entry, vertices), VIEW(shelf, entry, triangles),
                   VIEW(shelf, entry, steps), VIEW(shelf, entry, paths) };
}

const MeshTraits *store_traits(FbMesh handle)
{
    return &shelf_of(handle)->entries.items[handle.id - 1].traits;
}

uint64_t store_frame_hash(void)
{
    const Mesh *all = &passing.all;
    uint64_t hash = hash_bytes(0, all->vertices.items, array_bytes(&all->vertices));
    hash = hash_bytes(hash, all->triangles.items, array_bytes(&all->triangles));
    hash = hash_bytes(hash, all->steps.items, array_bytes(&all->steps));
    return hash_bytes(hash, all->paths.items, array_bytes(&all->paths));
}

size_t store_frame_vertex_count(void)
{
    return passing.all.vertices.count;
}

int fb_mesh_triangle_count(FbMesh mesh)
{
    store_require(mesh, __func__);
    return (int)store_mesh(mesh).triangles.count;
}

FbTriangle fb_mesh_triangle(FbMesh mesh, int index)
{
    store_require(mesh, __func__);
    Mesh view = store_mesh(mesh);
    if (index < 0 || (size_t)index >= view.triangles.count)
        die("%s was asked for triangle %d of %zu", __func__, index, view.triangles.count);
    const uint32_t *corner = view.triangles.items[index].corner;
    const Vertex *vertices = view.vertices.items;
    return (FbTriangle){ vertices[corner[0]].position, vertices[corner[1]].position,
                         vertices[corner[2]].position };
}
