#include "mesh/polygon.h"

#include "base/error.h"
#include "base/library.h"

// Only its tessellator, which needs no GL context.
#include <GL/glu.h>

// clang-format off
#define GLU_FUNCTIONS(X)                                                                           \
    X(gluNewTess) X(gluDeleteTess) X(gluTessCallback) X(gluTessProperty) X(gluTessNormal)          \
    X(gluTessBeginPolygon) X(gluTessBeginContour) X(gluTessVertex) X(gluTessEndContour)            \
    X(gluTessEndPolygon)
// clang-format on
LAZY_LIBRARY(GLU, GLU_FUNCTIONS);

typedef struct {
    Mesh *mesh;
    const uint32_t *corners;
    size_t count;
    FbVec3 normal;

    uint32_t triangle[3];
    int triangle_corners, crossings;
} Polygon;

static uint32_t corner_index(const Polygon *polygon, size_t i)
{
    i %= polygon->count;
    return polygon->corners ? polygon->corners[i] : (uint32_t)i;
}

static FbVec3 corner_at(const Polygon *polygon, size_t i)
{
    return polygon->mesh->vertices.items[corner_index(polygon, i)].position;
}

// Of its largest triangle: the sum of them all is zero for a figure of eight.
static FbVec3 polygon_normal(const Polygon *polygon)
{
    FbVec3 largest = {};
    for (size_t i = 2; i < polygon->count; i++) {
        FbVec3 normal =
            face_normal(corner_at(polygon, 0), corner_at(polygon, i - 1), corner_at(polygon, i));
        if (fb_length(normal) > fb_length(largest))
            largest = normal;
    }
    return fb_normalize(largest);
}

// It always turns the same way, and goes round once: seen from its first corner too.
static bool is_convex(const Polygon *polygon)
{
    for (size_t i = 0; i < polygon->count; i++) {
        FbVec3 here = corner_at(polygon, i), next = corner_at(polygon, i + 1);
        if (!(fb_dot(face_normal(here, next, corner_at(polygon, i + 2)), polygon->normal) > 0) ||
            fb_dot(face_normal(corner_at(polygon, 0), here, next), polygon->normal) < 0)
            return false;
    }
    return true;
}

// GLU knows a vertex by a pointer, which must not be null.
static void *vertex_token(size_t index)
{
    return GSIZE_TO_POINTER(index + 1); // NOLINT(performance-no-int-to-ptr)
}

static void take_corner(void *token, void *context)
{
    Polygon *polygon = context;
    uint32_t *corner = polygon->triangle;
    corner[polygon->triangle_corners++ % 3] = (uint32_t)GPOINTER_TO_SIZE(token) - 1;
    if (polygon->triangle_corners % 3 == 0)
        mesh_add_triangle(polygon->mesh, corner[0], corner[1], corner[2]);
}

static void add_crossing(const GLdouble at[3], void *const tokens[4], const GLfloat weights[4],
                         void **token, void *context)
{
    Polygon *polygon = context;
    if (++polygon->crossings > POLYGON_MAX_CROSSINGS)
        die("an FB_POLYGON crosses itself more than the limit of %d times", POLYGON_MAX_CROSSINGS);
    Vertex mixed = { .position = { (float)at[0], (float)at[1], (float)at[2] } };
    float total = 0;
    for (int i = 0; i < 4; i++) {
        if (!tokens[i])
            continue;
        const Vertex *vertex = &polygon->mesh->vertices.items[GPOINTER_TO_SIZE(tokens[i]) - 1];
        total += weights[i];
        float share = total > 0 ? weights[i] / total : 1;
        mixed.normal = fb_between(mixed.normal, vertex->normal, share);
        mixed.u = fb_lerp(mixed.u, vertex->u, share);
        mixed.v = fb_lerp(mixed.v, vertex->v, share);
        mixed.color = share < 1 ? fb_mix(mixed.color, vertex->color, share) : vertex->color;
    }
    *token = vertex_token(polygon->mesh->vertices.count);
    array_push(&polygon->mesh->vertices, mixed);
}

// With this callback, GLU gives separate triangles rather than fans and strips.
static void ignore_edge_flag(GLboolean)
{
}

static void report_error(GLenum error)
{
    die("an FB_POLYGON could not be cut into triangles (GLU error %u)", error);
}

static void tessellate(Polygon *polygon, FbFillRule rule)
{
    if (!GLU_load())
        die("%s", error_last()->message);
    GLUtesselator *tessellator = GLU.gluNewTess();
    if (!tessellator)
        die("out of memory");
    GLU.gluTessCallback(tessellator, GLU_TESS_VERTEX_DATA, (_GLUfuncptr)take_corner);
    GLU.gluTessCallback(tessellator, GLU_TESS_COMBINE_DATA, (_GLUfuncptr)add_crossing);
    GLU.gluTessCallback(tessellator, GLU_TESS_EDGE_FLAG, (_GLUfuncptr)ignore_edge_flag);
    GLU.gluTessCallback(tessellator, GLU_TESS_ERROR, (_GLUfuncptr)report_error);
    GLU.gluTessProperty(tessellator, GLU_TESS_WINDING_RULE,
                        rule == FB_NONZERO ? GLU_TESS_WINDING_NONZERO : GLU_TESS_WINDING_ODD);
    GLU.gluTessNormal(tessellator, polygon->normal.x, polygon->normal.y, polygon->normal.z);
    GLU.gluTessBeginPolygon(tessellator, polygon);
    GLU.gluTessBeginContour(tessellator);
    for (size_t i = 0; i < polygon->count; i++) {
        FbVec3 at = corner_at(polygon, i);
        GLU.gluTessVertex(tessellator, (GLdouble[]){ at.x, at.y, at.z },
                          vertex_token(corner_index(polygon, i)));
    }
    GLU.gluTessEndContour(tessellator);
    GLU.gluTessEndPolygon(tessellator);
    GLU.gluDeleteTess(tessellator);
}

void polygon_fill(Mesh *mesh, const uint32_t *corners, size_t count, FbFillRule rule)
{
    if (count > POLYGON_MAX_VERTICES)
        die("an FB_POLYGON has more than the limit of %d vertices", POLYGON_MAX_VERTICES);
    if (count < 3)
        return;
    Polygon polygon = { mesh, corners, .count = count };
    polygon.normal = polygon_normal(&polygon);
    if (is_zero(polygon.normal))
        return;
    if (!corners && is_convex(&polygon))
        mesh_fill_convex(mesh, 0, count);
    else
        tessellate(&polygon, rule);
}

void polygon_fill_quad(Mesh *mesh, const uint32_t corners[4], FbFillRule rule)
{
    const Polygon quad = { mesh, corners, .count = 4 };

    for (size_t first = 0; first < 2; first++) {
        FbVec3 a = corner_at(&quad, first), c = corner_at(&quad, first + 2);
        float agreement = fb_dot(fb_normalize(face_normal(a, corner_at(&quad, first + 1), c)),
                                 fb_normalize(face_normal(a, c, corner_at(&quad, first + 3))));
        if (agreement > -0.99f) { // not folded flat onto itself
            mesh_add_triangle(mesh, corners[first], corners[first + 1], corners[first + 2]);
            mesh_add_triangle(mesh, corners[first], corners[first + 2], corners[(first + 3) % 4]);
            return;
        }
    }
    polygon_fill(mesh, corners, 4, rule);
}
