// Geometry: vertices, the triangles that are filled, and the paths that are stroked.
#pragma once

#include "base/array.h"
#include "canvas/vector.h"

enum { MESH_MAX_VERTICES = 1 << 25 }; // in one mesh, in one frame's shapes, and in all of setup

#define PIXEL_WHITE 0xffffffffU

typedef struct {
    FbVec3 position;
    FbVec3 normal; // zero where the face's own is wanted
    float u, v;
    Pixel color;
} Vertex;

// Anticlockwise when seen from the side that its normals point to.
typedef struct {
    uint32_t corner[3];
} Triangle;

typedef enum {
    POLYLINE_LINE,    // stands alone, and takes its vertices' colours; with one vertex, a point
    POLYLINE_CONTOUR, // the outline of a flat shape, in the style's joins and caps
    POLYLINE_EDGE,    // the outline of faces that may meet at any angle, always round
} PolylineKind;

typedef struct {
    uint32_t first_step, step_count;
    uint16_t kind, closed;
} Polyline;

typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(Triangle) triangles;
    ARRAY(uint32_t) steps; // the vertices that paths visit
    ARRAY(Polyline) paths;
} Mesh;

void mesh_clear(Mesh *mesh);
void mesh_free(Mesh *mesh);
// Ends the render if a mesh cannot have this many vertices.
void mesh_require_size(size_t vertex_count);

static inline void mesh_add_triangle(Mesh *mesh, size_t a, size_t b, size_t c)
{
    array_push(&mesh->triangles, (Triangle){ { (uint32_t)a, (uint32_t)b, (uint32_t)c } });
}

static inline FbVec3 mesh_face_normal(const Mesh *mesh, const Triangle *triangle)
{
    const Vertex *vertices = mesh->vertices.items;
    return face_normal(vertices[triangle->corner[0]].position,
                       vertices[triangle->corner[1]].position,
                       vertices[triangle->corner[2]].position);
}

static inline void triangle_reverse(Triangle *triangle)
{
    *triangle = (Triangle){ { triangle->corner[0], triangle->corner[2], triangle->corner[1] } };
}

// Through `count` vertices that lie `stride` apart.
void mesh_add_path(Mesh *mesh, PolylineKind kind, bool closed, size_t first, size_t count,
                   size_t stride);
// Takes the last path on to one more vertex.
void mesh_extend_path(Mesh *mesh, size_t vertex);

// Adds `part` as seen through `matrix`. Its faces are tinted by `fill` and its lines by `stroke`.
void mesh_append(Mesh *mesh, const Mesh *part, const mat4s *matrix, Pixel fill, Pixel stroke);
