#include "mesh/grid.h"

#include "mesh/normals.h"

Grid grid_begin(Mesh *mesh, int columns, int rows)
{
    size_t count = mesh->vertices.count + (size_t)(columns + 1) * (size_t)(rows + 1);
    mesh_require_size(count);
    array_reserve(&mesh->vertices, count);
    return (Grid){ mesh->vertices.count, columns, rows };
}

// Vertices in a line across the grid.
typedef struct {
    Vertex *first;
    size_t count, stride;
} Border;

// A pair of opposite borders.
typedef struct {
    Border sides[2];
    bool is_seam, is_pole[2];
} Ends;

static Vertex *along(Border border, size_t i)
{
    return border.first + i * border.stride;
}

// A stride of 0 makes `from` a single point.
static bool snap_if_near(Border border, Border from, float tolerance)
{
    for (size_t i = 0; i < border.count; i++) {
        if (fb_length(fb_sub(along(border, i)->position, along(from, i)->position)) > tolerance)
            return false;
    }
    for (size_t i = 0; i < border.count; i++)
        along(border, i)->position = along(from, i)->position;
    return true;
}

static void seal(Ends *ends, float tolerance)
{
    for (int side = 0; side < 2; side++) {
        Border border = ends->sides[side];
        ends->is_pole[side] = snap_if_near(border, (Border){ border.first, 1, 0 }, tolerance);
    }
    ends->is_seam = snap_if_near(ends->sides[1], ends->sides[0], tolerance);
}

static void share_normals(const Ends *ends)
{
    for (size_t i = 0; ends->is_seam && i < ends->sides[0].count; i++) {
        Vertex *a = along(ends->sides[0], i), *b = along(ends->sides[1], i);
        a->normal = b->normal = fb_add(a->normal, b->normal);
    }
}

static void share_pole_normals(const Ends *ends, bool across_seam)
{
    for (int side = 0; side < 2; side++) {
        Border border = ends->sides[side];
        if (!ends->is_pole[side])
            continue;
        FbVec3 sum = {};
        for (size_t i = across_seam; i < border.count; i++)
            sum = fb_add(sum, along(border, i)->normal);
        for (size_t i = 0; i < border.count; i++)
            along(border, i)->normal = sum;
    }
}

static float tolerance_for(const Vertex *vertices, size_t count)
{
    float largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = MAX(largest, fb_dot(vertices[i].position, vertices[i].position));
    return 1e-5f * sqrtf(largest);
}

static void add_cells(Mesh *mesh, Grid grid, const Ends *top_and_bottom)
{
    size_t columns = (size_t)grid.columns, rows = (size_t)grid.rows, width = columns + 1;
    array_reserve(&mesh->triangles, mesh->triangles.count + 2 * columns * rows);
    for (size_t row = 0; row < rows; row++) {
        bool from_pole = row == 0 && top_and_bottom->is_pole[0];
        bool to_pole = row + 1 == rows && top_and_bottom->is_pole[1];
        for (size_t at = grid.first + row * width, end = at + columns; at < end; at++) {
            if (!from_pole)
                mesh_add_triangle(mesh, at, at + width, at + 1);
            if (!to_pole)
                mesh_add_triangle(mesh, at + 1, at + width, at + width + 1);
        }
    }
}

// One polyline for each line parallel to the two borders of `ends`; `across` is the other pair.
static void add_edges(Mesh *mesh, const Ends *ends, const Ends *across)
{
    size_t first = (size_t)(ends->sides[0].first - mesh->vertices.items);
    size_t lines = across->sides[0].count;
    for (size_t line = ends->is_pole[0]; line + (ends->is_seam || ends->is_pole[1]) < lines; line++)
        mesh_add_polyline(mesh, POLYLINE_EDGE, across->is_seam,
                          first + line * across->sides[0].stride,
                          ends->sides[0].count - across->is_seam, ends->sides[0].stride);
}

void grid_end(Mesh *mesh, Grid grid, bool find_normals)
{
    Vertex *first = mesh->vertices.items + grid.first;
    size_t width = (size_t)grid.columns + 1, height = (size_t)grid.rows + 1;
    Ends rows = { .sides = { { first, width, 1 }, { first + (height - 1) * width, width, 1 } } };
    Ends columns = { .sides = { { first, height, width }, { first + width - 1, height, width } } };
    float tolerance = tolerance_for(first, width * height);
    seal(&columns, tolerance);
    seal(&rows, tolerance);

    mesh->flags |= (columns.is_seam ? MESH_SEAM_U : 0) | (rows.is_seam ? MESH_SEAM_V : 0);
    add_cells(mesh, grid, &rows);
    add_edges(mesh, &rows, &columns);
    add_edges(mesh, &columns, &rows);
    if (!find_normals)
        return;
    normals_accumulate(mesh);
    share_normals(&columns);
    share_normals(&rows);
    share_pole_normals(&rows, columns.is_seam);
    share_pole_normals(&columns, rows.is_seam);
    array_each (vertex, &mesh->vertices)
        vertex->normal = fb_normalize(vertex->normal);
}

void grid_make_solid(Mesh *mesh)
{
    mesh->flags |= MESH_SOLID;
    double volume = 0;
    FbVec3 origin = mesh->vertices.items[0].position;
    array_each (triangle, &mesh->triangles) {
        FbVec3 corner = fb_sub(mesh->vertices.items[triangle->corner[0]].position, origin);
        FbVec3 normal = mesh_face_normal(mesh, triangle);
        volume +=
            (double)corner.x * normal.x + (double)corner.y * normal.y + (double)corner.z * normal.z;
    }
    if (volume >= 0)
        return;
    array_each (triangle, &mesh->triangles)
        triangle_reverse(triangle);
    array_each (vertex, &mesh->vertices)
        vertex->normal = fb_times(vertex->normal, -1);
}
