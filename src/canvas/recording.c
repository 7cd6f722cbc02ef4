#include "canvas/recording.h"

#include "mesh/normals.h"

void recording_apply_normals(FbCanvas *c, Mesh *mesh, size_t first_vertex)
{
    FbNormals normals = c->pen.style.normals;
    for (size_t i = first_vertex; normals != FB_NORMALS_GIVEN && i < mesh->vertices.count; i++) {
        if (normals == FB_NORMALS_FLAT)
            mesh->vertices.items[i].normal = fb_vec3(0, 0, 0);
        else if (is_zero(mesh->vertices.items[i].normal))
            array_push(&c->to_smooth, (uint32_t)i);
    }
}

void recording_add(FbCanvas *c, const Mesh *mesh, const mat4s *matrix, FbColor fill, FbColor stroke)
{
    size_t first = c->recorded.vertices.count;
    mesh_append(&c->recorded, mesh, matrix, fill, stroke);
    if (mesh->triangles.count > 0)
        c->recorded.flags &= mesh->flags;
    recording_apply_normals(c, &c->recorded, first);
}

FbCanvas *fb_mesh_begin()
{
    FbCanvas *c = g_new0(FbCanvas, 1);
    c->is_recording = true;
    c->meshes = mesh_store_of(scene_resources());
    c->recorded.flags = MESH_SOLID;
    canvas_reset_pen(c);
    ++*store_open_recordings(c->meshes);
    return c;
}

FbMesh fb_mesh_end(FbCanvas *recording)
{
    if (!recording->is_recording)
        die("%s takes the canvas that fb_mesh_begin gave", __func__);
    canvas_require_balanced(recording);
    normals_smooth(&recording->recorded, recording->to_smooth.items, recording->to_smooth.count);
    FbMesh mesh = store_take(recording->meshes, &recording->recorded);
    --*store_open_recordings(recording->meshes);
    canvas_free(recording);
    g_free(recording);
    return mesh;
}
