#include "canvas/mesh.h"

void mesh_clear(Mesh *mesh)
{
    mesh->vertices.count = mesh->triangles.count = mesh->steps.count = mesh->paths.count = 0;
}

void mesh_free(Mesh *mesh)
{
    array_free(&mesh->vertices);
    array_free(&mesh->triangles);
    array_free(&mesh->steps);
    array_free(&mesh->paths);
}

void mesh_require_size(size_t vertex_count)
{
    if (vertex_count > MESH_MAX_VERTICES)
        die("the scene has more than the limit of %d vertices", MESH_MAX_VERTICES);
}

void mesh_add_path(Mesh *mesh, PolylineKind kind, bool closed, size_t first, size_t count,
                   size_t stride)
{
    array_push(&mesh->paths, (Polyline){ (uint32_t)mesh->steps.count, 0, (uint16_t)kind, closed });
    for (size_t i = 0; i < count; i++)
        mesh_extend_path(mesh, first + i * stride);
}

void mesh_extend_path(Mesh *mesh, size_t vertex)
{
    array_push(&mesh->steps, (uint32_t)vertex);
    array_last(&mesh->paths)->step_count++;
}

void mesh_append(Mesh *mesh, const Mesh *part, const mat4s *matrix, Pixel fill, Pixel stroke)
{
    size_t base = mesh->vertices.count;
    mesh_require_size(base + part->vertices.count);
    mat4s for_normals = normal_matrix(matrix);
    array_each (vertex, &part->vertices) {
        array_push(&mesh->vertices,
                   (Vertex){ transform_point(matrix, vertex->position),
                             fb_normalize(transform_direction(&for_normals, vertex->normal)),
                             vertex->u, vertex->v, pixel_multiply(vertex->color, fill) });
    }
    bool mirrors = matrix_mirrors(matrix);
    array_each (triangle, &part->triangles) {
        const uint32_t *corner = triangle->corner;
        mesh_add_triangle(mesh, base + corner[0], base + corner[1], base + corner[2]);
        if (mirrors)
            triangle_reverse(array_last(&mesh->triangles));
    }
    array_each (path, &part->paths) {
        mesh_add_path(mesh, path->kind, path->closed, 0, 0, 0);
        for (uint32_t i = 0; i < path->step_count; i++) {
            uint32_t vertex = part->steps.items[path->first_step + i];
            mesh_extend_path(mesh, base + vertex);
            if (path->kind == POLYLINE_LINE)
                mesh->vertices.items[base + vertex].color =
                    pixel_multiply(part->vertices.items[vertex].color, stroke);
        }
    }
}
