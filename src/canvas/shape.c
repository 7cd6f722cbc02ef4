// Shapes given vertex by vertex.
#include "canvas/canvas.h"
#include "canvas/normals.h"
#include "canvas/polygon.h"

static const struct {
    const char *name;
    size_t group; // the count of vertices must be a multiple of this
} SHAPES[] = {
    [FB_POINTS] = { "FB_POINTS", 1 },
    [FB_LINES] = { "FB_LINES", 2 },
    [FB_LINE_STRIP] = { "FB_LINE_STRIP", 1 },
    [FB_LINE_LOOP] = { "FB_LINE_LOOP", 1 },
    [FB_TRIANGLES] = { "FB_TRIANGLES", 3 },
    [FB_TRIANGLE_STRIP] = { "FB_TRIANGLE_STRIP", 1 },
    [FB_TRIANGLE_FAN] = { "FB_TRIANGLE_FAN", 1 },
    [FB_QUADS] = { "FB_QUADS", 4 },
    [FB_QUAD_STRIP] = { "FB_QUAD_STRIP", 2 },
    [FB_POLYGON] = { "FB_POLYGON", 1 },
};

static bool is_surface(FbShape shape)
{
    return shape >= FB_TRIANGLES;
}

static Sketch *open_sketch(FbCanvas *c, const char *caller)
{
    if (!c->sketch.is_open)
        die("%s must come after fb_begin", caller);
    return &c->sketch;
}

void fb_begin(FbCanvas *c, FbShape shape)
{
    canvas_require_no_shape(c, __func__);
    require_choice(shape, FB_POLYGON, __func__);
    c->sketch = (Sketch){ .is_open = true, .shape = shape, .mesh = c->sketch.mesh };
    mesh_clear(&c->sketch.mesh);
}

void fb_normal(FbCanvas *c, FbVec3 normal)
{
    require_finite_vector(normal, __func__);
    open_sketch(c, __func__)->normal = fb_normalize(normal);
}

void fb_uv(FbCanvas *c, float u, float v)
{
    require_finite(u + v, __func__);
    Sketch *sketch = open_sketch(c, __func__);
    sketch->u = u;
    sketch->v = v;
}

void fb_vertex(FbCanvas *c, FbVec3 position)
{
    require_finite_vector(position, __func__);
    Sketch *sketch = open_sketch(c, __func__);
    if (sketch->mesh.vertices.count == MESH_MAX_VERTICES)
        mesh_require_size(SIZE_MAX);
    array_push(&sketch->mesh.vertices,
               (Vertex){ position, sketch->normal, sketch->u, sketch->v,
                         is_surface(sketch->shape) ? c->pen.fill : c->pen.line });
}

static void add_faces(Mesh *mesh, FbShape shape)
{
    size_t count = mesh->vertices.count;
    if (shape == FB_POLYGON) {
        polygon_triangulate(mesh);
        return;
    }
    for (size_t i = 2; i < count; i++) {
        if (shape == FB_TRIANGLE_FAN)
            mesh_add_triangle(mesh, 0, i - 1, i);
        else if (shape == FB_TRIANGLE_STRIP || shape == FB_QUAD_STRIP)
            mesh_add_triangle(mesh, i - 2 + i % 2, i - 1 - i % 2, i);
        else if (i % SHAPES[shape].group >= 2)
            mesh_add_triangle(mesh, i - i % SHAPES[shape].group, i - 1, i);
    }
}

static void add_strip_edges(Mesh *mesh, FbShape shape)
{
    size_t count = mesh->vertices.count;
    mesh_add_path(mesh, POLYLINE_EDGE, false, 0, (count + 1) / 2, 2);
    mesh_add_path(mesh, POLYLINE_EDGE, false, 1, count / 2, 2);
    if (shape == FB_TRIANGLE_STRIP)
        mesh_add_path(mesh, POLYLINE_EDGE, false, 0, count, 1);
    for (size_t i = 0; shape == FB_QUAD_STRIP && i < count; i += 2)
        mesh_add_path(mesh, POLYLINE_EDGE, false, i, 2, 1);
}

static void add_paths(Mesh *mesh, FbShape shape)
{
    size_t count = mesh->vertices.count, group = SHAPES[shape].group;
    switch (shape) {
    case FB_POINTS:
    case FB_LINES:
        for (size_t i = 0; i < count; i += group)
            mesh_add_path(mesh, POLYLINE_LINE, false, i, group, 1);
        break;
    case FB_LINE_STRIP:
    case FB_LINE_LOOP:
        mesh_add_path(mesh, POLYLINE_LINE, shape == FB_LINE_LOOP, 0, count, 1);
        break;
    case FB_TRIANGLES:
    case FB_QUADS:
        for (size_t i = 0; i < count; i += group)
            mesh_add_path(mesh, count == group ? POLYLINE_CONTOUR : POLYLINE_EDGE, true, i, group,
                          1);
        break;
    case FB_TRIANGLE_STRIP:
    case FB_QUAD_STRIP:
        add_strip_edges(mesh, shape);
        break;
    case FB_TRIANGLE_FAN:
        mesh_add_path(mesh, POLYLINE_EDGE, false, 1, count - 1, 1);
        for (size_t i = 1; i < count; i++)
            mesh_add_path(mesh, POLYLINE_EDGE, false, 0, 2, i);
        break;
    case FB_POLYGON:
        mesh_add_path(mesh, POLYLINE_CONTOUR, true, 0, count, 1);
        break;
    }
}

static bool is_invisible(const Mesh *mesh)
{
    array_each (vertex, &mesh->vertices) {
        if (pixel_alpha(vertex->color) > 0)
            return false;
    }
    return true;
}

void fb_end(FbCanvas *c)
{
    Sketch *sketch = open_sketch(c, __func__);
    sketch->is_open = false;
    Mesh *mesh = &sketch->mesh;
    FbShape shape = sketch->shape;
    if (mesh->vertices.count % SHAPES[shape].group != 0)
        die("%s takes vertices %zu at a time, but fb_end came after %zu", SHAPES[shape].name,
            SHAPES[shape].group, mesh->vertices.count);
    if (mesh->vertices.count == 0)
        return;

    if (is_surface(shape) && !is_invisible(mesh)) {
        add_faces(mesh, shape);
        normals_align_winding(mesh);
    }
    if (!is_surface(shape) || c->is_recording || pixel_alpha(c->pen.outline) > 0)
        add_paths(mesh, shape);
    canvas_draw_colored(c, mesh);
}

static void draw_shape(FbCanvas *c, FbShape shape, const FbVec3 *points, const char *caller)
{
    canvas_require_no_shape(c, caller);
    fb_begin(c, shape);
    for (size_t i = 0; i < SHAPES[shape].group; i++) {
        require_finite_vector(points[i], caller);
        fb_vertex(c, points[i]);
    }
    fb_end(c);
}

void fb_point(FbCanvas *c, FbVec3 position)
{
    draw_shape(c, FB_POINTS, &position, __func__);
}

void fb_line(FbCanvas *c, FbVec3 from, FbVec3 to)
{
    draw_shape(c, FB_LINES, (FbVec3[]){ from, to }, __func__);
}

void fb_triangle(FbCanvas *c, FbVec3 first, FbVec3 second, FbVec3 third)
{
    draw_shape(c, FB_TRIANGLES, (FbVec3[]){ first, second, third }, __func__);
}
