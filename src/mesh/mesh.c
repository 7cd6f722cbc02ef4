#include "mesh/mesh.h"

#include "base/error.h"

void mesh_clear(Mesh *mesh)
{
    mesh->vertices.count = mesh->triangles.count = mesh->indices.count = mesh->polylines.count = 0;
    mesh->extras.count = mesh->flags = 0;
}

void mesh_free(Mesh *mesh)
{
    array_free(&mesh->vertices);
    array_free(&mesh->extras);
    array_free(&mesh->triangles);
    array_free(&mesh->indices);
    array_free(&mesh->polylines);
}

void mesh_require_size(size_t vertex_count)
{
    if (vertex_count > MESH_MAX_VERTICES)
        die("the scene has more than the limit of %d vertices", MESH_MAX_VERTICES);
}

// Halves the outline again and again, which gives fatter triangles than a fan does.
void mesh_fill_convex(Mesh *mesh, size_t first, size_t count)
{
    for (size_t stride = 1; 2 * stride < count; stride *= 2) {
        for (size_t i = 0; i + stride < count; i += 2 * stride)
            mesh_add_triangle(mesh, first + i, first + i + stride,
                              first + (i + 2 * stride < count ? i + 2 * stride : 0));
    }
}

void mesh_add_polyline(Mesh *mesh, PolylineKind kind, bool closed, size_t first, size_t count,
                       size_t stride)
{
    array_push(&mesh->polylines,
               (Polyline){ (uint32_t)mesh->indices.count, 0, (uint16_t)kind, closed });
    for (size_t i = 0; i < count; i++)
        mesh_extend_polyline(mesh, first + i * stride);
}

void mesh_extend_polyline(Mesh *mesh, size_t vertex)
{
    array_push(&mesh->indices, (uint32_t)vertex);
    array_last(&mesh->polylines)->index_count++;
}

void mesh_append(Mesh *mesh, const Mesh *part, const mat4s *matrix, FbColor fill, FbColor stroke)
{
    size_t base = mesh->vertices.count;
    mesh_require_size(base + part->vertices.count);
    mat4s for_normals = normal_matrix(matrix);
    array_each (vertex, &part->vertices) {
        array_push(&mesh->vertices,
                   (Vertex){ transform_point(matrix, vertex->position),
                             fb_normalize(transform_direction(&for_normals, vertex->normal)),
                             vertex->u, vertex->v, color_multiply(vertex->color, fill) });
    }
    bool mirrors = matrix_mirrors(matrix);
    array_each (triangle, &part->triangles) {
        const uint32_t *corner = triangle->corner;
        mesh_add_triangle(mesh, base + corner[0], base + corner[1], base + corner[2]);
        if (mirrors)
            triangle_reverse(array_last(&mesh->triangles));
    }
    array_each (polyline, &part->polylines) {
        mesh_add_polyline(mesh, polyline->kind, polyline->closed, 0, 0, 0);
        for (uint32_t i = 0; i < polyline->index_count; i++) {
            uint32_t vertex = part->indices.items[polyline->first_index + i];
            mesh_extend_polyline(mesh, base + vertex);
            if (polyline->kind == POLYLINE_LINE)
                mesh->vertices.items[base + vertex].color =
                    color_multiply(part->vertices.items[vertex].color, stroke);
        }
    }
}
