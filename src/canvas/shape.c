// Shapes given vertex by vertex.
#include "canvas/draw.h"
#include "canvas/screen.h"
#include "canvas/stroke.h"
#include "mesh/normals.h"
#include "mesh/polygon.h"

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

static OpenShape *open_shape(FbCanvas *c, const char *caller)
{
    if (!c->shape.is_open)
        die("%s must come after fb_begin", caller);
    return &c->shape;
}

void fb_begin(FbCanvas *c, FbShape shape)
{
    canvas_require_no_shape(c, __func__);
    require_choice(shape, FB_POLYGON, __func__);
    c->shape = (OpenShape){ .is_open = true, .shape = shape, .mesh = c->shape.mesh };
    mesh_clear(&c->shape.mesh);
}

void fb_normal(FbCanvas *c, FbVec3 normal)
{
    require_finite_vector(normal, __func__);
    open_shape(c, __func__)->normal = fb_normalize(normal);
}

void fb_uv(FbCanvas *c, float u, float v)
{
    require_finite(u + v, __func__);
    OpenShape *open = open_shape(c, __func__);
    open->u = u;
    open->v = v;
}

void fb_vertex(FbCanvas *c, FbVec3 position)
{
    require_finite_vector(position, __func__);
    OpenShape *open = open_shape(c, __func__);
    if (open->mesh.vertices.count == MESH_MAX_VERTICES)
        mesh_require_size(SIZE_MAX);
    array_push(&open->mesh.vertices,
               (Vertex){ position, open->normal, open->u, open->v,
                         is_surface(open->shape) ? c->pen.fill : c->pen.stroke });
}

static void add_faces(Mesh *mesh, FbShape shape, FbFillRule rule)
{
    uint32_t count = (uint32_t)mesh->vertices.count;
    if (shape == FB_POLYGON)
        polygon_fill(mesh, nullptr, count, rule);
    for (uint32_t i = 2; i < count; i++) {
        if (shape == FB_TRIANGLE_FAN)
            mesh_add_triangle(mesh, 0, i - 1, i);
        else if (shape == FB_TRIANGLE_STRIP)
            mesh_add_triangle(mesh, i - 2 + i % 2, i - 1 - i % 2, i);
        else if (shape == FB_TRIANGLES && i % 3 == 2)
            mesh_add_triangle(mesh, i - 2, i - 1, i);
        else if (shape == FB_QUADS && i % 4 == 3)
            polygon_fill_quad(mesh, (uint32_t[]){ i - 3, i - 2, i - 1, i }, rule);
        else if (shape == FB_QUAD_STRIP && i % 2 == 1)
            polygon_fill_quad(mesh, (uint32_t[]){ i - 1, i - 3, i - 2, i }, rule);
    }
}

static void add_strip_edges(Mesh *mesh, FbShape shape)
{
    size_t count = mesh->vertices.count;
    mesh_add_polyline(mesh, POLYLINE_EDGE, false, 0, (count + 1) / 2, 2);
    mesh_add_polyline(mesh, POLYLINE_EDGE, false, 1, count / 2, 2);
    if (shape == FB_TRIANGLE_STRIP)
        mesh_add_polyline(mesh, POLYLINE_EDGE, false, 0, count, 1);
    for (size_t i = 0; shape == FB_QUAD_STRIP && i < count; i += 2)
        mesh_add_polyline(mesh, POLYLINE_EDGE, false, i, 2, 1);
}

static void add_polylines(Mesh *mesh, FbShape shape)
{
    size_t count = mesh->vertices.count, group = SHAPES[shape].group;
    switch (shape) {
    case FB_POINTS:
    case FB_LINES:
        for (size_t i = 0; i < count; i += group)
            mesh_add_polyline(mesh, POLYLINE_LINE, false, i, group, 1);
        break;
    case FB_LINE_STRIP:
    case FB_LINE_LOOP:
        mesh_add_polyline(mesh, POLYLINE_LINE, shape == FB_LINE_LOOP, 0, count, 1);
        break;
    case FB_TRIANGLES:
    case FB_QUADS:
        for (size_t i = 0; i < count; i += group)
            mesh_add_polyline(mesh, count == group ? POLYLINE_CONTOUR : POLYLINE_EDGE, true, i,
                              group, 1);
        break;
    case FB_TRIANGLE_STRIP:
    case FB_QUAD_STRIP:
        add_strip_edges(mesh, shape);
        break;
    case FB_TRIANGLE_FAN:
        mesh_add_polyline(mesh, POLYLINE_EDGE, false, 1, count - 1, 1);
        for (size_t i = 1; i < count; i++)
            mesh_add_polyline(mesh, POLYLINE_EDGE, false, 0, 2, i);
        break;
    case FB_POLYGON:
        mesh_add_polyline(mesh, POLYLINE_CONTOUR, true, 0, count, 1);
        break;
    }
}

static bool is_invisible(const Mesh *mesh)
{
    array_each (vertex, &mesh->vertices) {
        if (vertex->color.a > 0)
            return false;
    }
    return true;
}

void fb_end(FbCanvas *c)
{
    OpenShape *open = open_shape(c, __func__);
    open->is_open = false;
    Mesh *mesh = &open->mesh;
    FbShape shape = open->shape;
    if (mesh->vertices.count % SHAPES[shape].group != 0)
        die("%s takes vertices %zu at a time, but fb_end came after %zu", SHAPES[shape].name,
            SHAPES[shape].group, mesh->vertices.count);
    if (mesh->vertices.count == 0)
        return;

    // Outlines first: filling may add vertices that they do not visit.
    if (!is_surface(shape) || c->is_recording || c->pen.has_outline)
        add_polylines(mesh, shape);
    if (is_surface(shape) && !is_invisible(mesh)) {
        add_faces(mesh, shape, c->pen.style.fill_rule);
        normals_align_winding(mesh);
    }
    canvas_draw_styled(c, mesh, __func__);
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

// Where lines overlap their coverage adds up, which would fatten a curve made of many short ones.
// Opaque lines with round caps make the same shape when chained.
static bool continues_last_line(FbCanvas *c, FbVec3 from)
{
    const Pen *pen = &c->pen;
    const Item *last = c->list->items.count ? array_last(&c->list->items) : nullptr;
    if (!last || last->kind != ITEM_LINE || last->points.count < 2 ||
        last->points.first + last->points.count != c->tables.points.count ||
        !is_zero(fb_sub(*array_last(&c->tables.points), from)))
        return false;
    return pen->stroke.a == 1 && pen->style.blend == FB_BLEND_OVER &&
           pen->style.cap == FB_CAP_ROUND && color_equal(last->stroke, pen->stroke) &&
           last->stroke_width == canvas_stroke_width(c) && last->style == canvas_style_index(c) &&
           last->matrix == canvas_matrix_index(c, &pen->matrix);
}

static void draw_line(FbCanvas *c, const FbVec3 *points, uint32_t count, const char *caller)
{
    if (c->is_recording || canvas_stroke_is_styled(c)) {
        draw_shape(c, count == 1 ? FB_POINTS : FB_LINES, points, caller);
        return;
    }
    canvas_require_no_shape(c, caller);
    require_finite_vector(fb_add(points[0], points[count - 1]), caller);
    mesh_require_size(c->tables.points.count + count);
    if (count == 2 && continues_last_line(c, points[0])) {
        array_push(&c->tables.points, points[1]);
        array_last(&c->list->items)->points.count++;
        return;
    }
    canvas_add_item(c, ITEM_LINE, &c->pen.matrix)->points =
        (IndexRange){ (uint32_t)c->tables.points.count, count };
    for (uint32_t i = 0; i < count; i++)
        array_push(&c->tables.points, points[i]);
}

void fb_point(FbCanvas *c, FbVec3 position)
{
    draw_line(c, &position, 1, __func__);
}

void fb_line(FbCanvas *c, FbVec3 from, FbVec3 to)
{
    draw_line(c, (FbVec3[]){ from, to }, 2, __func__);
}

void fb_triangle(FbCanvas *c, FbVec3 first, FbVec3 second, FbVec3 third)
{
    draw_shape(c, FB_TRIANGLES, (FbVec3[]){ first, second, third }, __func__);
}
