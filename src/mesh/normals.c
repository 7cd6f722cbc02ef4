#include "mesh/normals.h"

void normals_accumulate(Mesh *mesh)
{
    array_each (triangle, &mesh->triangles) {
        FbVec3 normal = mesh_face_normal(mesh, triangle);
        for (int i = 0; i < 3; i++) {
            Vertex *vertex = &mesh->vertices.items[triangle->corner[i]];
            vertex->normal = fb_add(vertex->normal, normal);
        }
    }
}

// A place where vertices meet. Positions are rounded to a grid, because sin(2 pi) is not quite 0.
typedef struct {
    int32_t cell[3];
    FbVec3 normal;
} Joint;

static guint joint_hash(const void *key)
{
    const uint32_t *cell = key;
    return (cell[0] * 0x9e3779b1U + cell[1]) * 0x85ebca6bU + cell[2];
}

static gboolean joint_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof((Joint *)nullptr)->cell) == 0;
}

static float largest_coordinate(const Mesh *mesh)
{
    float largest = FLT_MIN * 1e6f;
    array_each (vertex, &mesh->vertices) {
        FbVec3 at = vertex->position;
        largest = MAX(MAX(largest, fabsf(at.x)), MAX(fabsf(at.y), fabsf(at.z)));
    }
    return largest;
}

// Faces this far apart are taken to be wound opposite ways, rather than to meet in a sharp fold.
static bool opposes(FbVec3 a, FbVec3 b)
{
    return fb_dot(fb_normalize(a), fb_normalize(b)) < -0.7f;
}

void normals_smooth(Mesh *mesh, const uint32_t *vertices, size_t count)
{
    if (count == 0)
        return;
    // An odd number of cells, so that round coordinates do not lie on their borders.
    float cells_per_unit = 65521 / largest_coordinate(mesh);
    Joint *joints = g_new0(Joint, count);
    Joint **joint_of = g_new0(Joint *, mesh->vertices.count);
    GHashTable *known = g_hash_table_new(joint_hash, joint_equal);
    for (size_t i = 0; i < count; i++) {
        FbVec3 at = fb_times(mesh->vertices.items[vertices[i]].position, cells_per_unit);
        joints[i] = (Joint){ .cell = { (int32_t)floorf(at.x + 0.37f), (int32_t)floorf(at.y + 0.37f),
                                       (int32_t)floorf(at.z + 0.37f) } };
        Joint *joint = g_hash_table_lookup(known, &joints[i]);
        if (!joint)
            g_hash_table_add(known, joint = &joints[i]);
        joint_of[vertices[i]] = joint;
    }
    array_each (triangle, &mesh->triangles) {
        FbVec3 normal = mesh_face_normal(mesh, triangle);
        for (int i = 0; i < 3; i++) {
            Joint *joint = joint_of[triangle->corner[i]];
            if (joint)
                joint->normal =
                    (opposes(joint->normal, normal) ? fb_sub : fb_add)(joint->normal, normal);
        }
    }
    for (size_t i = 0; i < count; i++)
        mesh->vertices.items[vertices[i]].normal = fb_normalize(joint_of[vertices[i]]->normal);

    // Where windings differed, some normals now lie on the wrong side of their triangle.
    array_each (triangle, &mesh->triangles) {
        FbVec3 normal = mesh_face_normal(mesh, triangle);
        for (int i = 0; i < 3; i++) {
            Vertex vertex = mesh->vertices.items[triangle->corner[i]];
            if (joint_of[triangle->corner[i]] && opposes(vertex.normal, normal))
                mesh->vertices.items[triangle->corner[i]].normal = fb_times(vertex.normal, -1);
        }
    }
    g_hash_table_destroy(known);
    g_free(joint_of);
    g_free(joints);
}

void normals_align_winding(Mesh *mesh)
{
    array_each (triangle, &mesh->triangles) {
        FbVec3 sum = {};
        for (int i = 0; i < 3; i++)
            sum = fb_add(sum, mesh->vertices.items[triangle->corner[i]].normal);
        if (fb_dot(sum, mesh_face_normal(mesh, triangle)) < 0)
            triangle_reverse(triangle);
    }
}
