// Geometry: vertices, the triangles that are filled, and the polylines that are stroked.
#pragma once

#include "base/array.h"
#include "mesh/color.h"
#include "mesh/vector.h"

enum { MESH_MAX_VERTICES = 1 << 25 }; // in one mesh, in one frame's shapes, and in all of setup

typedef struct {
    FbVec3 position;
    FbVec3 normal; // zero where the face's own is wanted
    float u, v;
    FbColor color;
} Vertex;

// What only some surface shaders read.
typedef struct {
    float u2, v2;
    FbVec3 tangent;
    float handedness; // the bitangent is this times normal x tangent
} VertexExtra;

// Anticlockwise when seen from the side that its normals point to.
typedef struct {
    uint32_t corner[3];
} Triangle;

typedef enum {
    POLYLINE_LINE,    // stands alone, and takes its vertices' colours; with one vertex, a point
    POLYLINE_CONTOUR, // the outline of a flat shape, in the style's joins and caps
    POLYLINE_CURVE,   // the same, but its vertices are not corners
    POLYLINE_EDGE,    // the outline of faces that may meet at any angle, always round
} PolylineKind;

typedef struct {
    uint32_t first_index, index_count;
    uint16_t kind, closed;
} Polyline;

// What a mesh's maker promises of it.
enum {
    MESH_SOLID = 1 << 0,     // closed, with its triangles facing out: from outside, no back is seen
    MESH_CONVEX = 1 << 1,    // no front hides another
    MESH_ONE_SIDED = 1 << 2, // its backs are never drawn
    MESH_SEAM_U = 1 << 3,    // its sides at u = 0 and u = 1 meet, so a texture repeats across them
    MESH_SEAM_V = 1 << 4,
};

typedef struct {
    ARRAY(Vertex) vertices;
    ARRAY(VertexExtra) extras; // by vertex, or empty
    ARRAY(Triangle) triangles;
    ARRAY(uint32_t) indices; // the vertices that polylines visit
    ARRAY(Polyline) polylines;
    uint32_t flags;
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

// Adds triangles for a convex polygon.
void mesh_fill_convex(Mesh *mesh, size_t first, size_t count);

// Through `count` vertices that lie `stride` apart.
void mesh_add_polyline(Mesh *mesh, PolylineKind kind, bool closed, size_t first, size_t count,
                       size_t stride);
// Takes the last polyline on to one more vertex.
void mesh_extend_polyline(Mesh *mesh, size_t vertex);

// Adds `part` as seen through `matrix`. Its faces are tinted by `fill` and its lines by `stroke`.
void mesh_append(Mesh *mesh, const Mesh *part, const mat4s *matrix, FbColor fill, FbColor stroke);
