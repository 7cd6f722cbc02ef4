#include "raster/depth_map.h"

#include "raster/scan.h"

VECTORIZED static void place_vertices(const Mesh *mesh, mat4s model_view, Projection projection,
                                      ScanVertex *restrict placed)
{
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        FbVec3 screen = projection_to_screen(
            &projection, transform_point(&model_view, mesh->vertices.items[i].position));
        placed[i] = scan_vertex(screen.x, screen.y, projection_depth(&projection, screen.z));
    }
}

// `facing` has the sign of the area of a triangle that is hidden by the rest of its mesh, or is 0.
VECTORIZED static void scan_mesh(const Mesh *mesh, const ScanVertex *placed, int facing, Size size,
                                 float *depths)
{
    const ScanTarget target = { { depths, nullptr }, size.width, size.height, nullptr, nullptr };
    array_each (triangle, &mesh->triangles) {
        ScanVertex a = placed[triangle->corner[0]], b = placed[triangle->corner[1]],
                   c = placed[triangle->corner[2]];
        if (facing * ((int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x)) <= 0)
            scan_triangle(&target, a, b, c, 0);
    }
}

void depth_map_draw(const DrawList *list, const Projection *projection, float *depths)
{
    ARRAY(ScanVertex) placed = {};
    array_each (item, &list->items) {
        Mesh mesh = store_mesh(list->tables->meshes, item->mesh);
        mat4s model_view =
            glms_mat4_mul(projection->view, list->tables->matrices.items[item->matrix]);
        array_resize(&placed, mesh.vertices.count);
        place_vertices(&mesh, model_view, *projection, placed.items);
        int facing = !(mesh.flags & MESH_SOLID) ? 0 : matrix_mirrors(&model_view) ? -1 : 1;
        scan_mesh(&mesh, placed.items, facing, projection->size, depths);
    }
    array_free(&placed);
}
