#include "canvas/polygon.h"

// A vertex in the polygon's own plane, linked to its neighbours that have not been cut off.
typedef struct {
    double x, y;
    uint32_t before, after;
} Corner;

static double turn(const Corner *a, const Corner *b, const Corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool same_place(const Corner *a, const Corner *b)
{
    return a->x == b->x && a->y == b->y;
}

// Drops the axis that the polygon faces most, and mirrors it if need be to run anticlockwise.
static void flatten(const Mesh *mesh, Corner *corners)
{
    const Vertex *vertices = mesh->vertices.items;
    uint32_t count = (uint32_t)mesh->vertices.count;
    FbVec3 area = { 0 };
    for (uint32_t i = 2; i < count; i++)
        area = fb_add(area, face_normal(vertices[0].position, vertices[i - 1].position,
                                        vertices[i].position));
    vec3s facing = to_cglm(area);
    int axis =
        fabsf(area.z) >= MAX(fabsf(area.x), fabsf(area.y)) ? 2 : fabsf(area.y) > fabsf(area.x);
    for (uint32_t i = 0; i < count; i++) {
        vec3s at = to_cglm(vertices[i].position);
        corners[i] = (Corner){ at.raw[(axis + 1) % 3] * (facing.raw[axis] < 0 ? -1.0 : 1.0),
                               at.raw[(axis + 2) % 3], (i + count - 1) % count, (i + 1) % count };
    }
}

static bool crosses_itself(const Corner *corners, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const Corner *a = &corners[i], *b = &corners[a->after];
        for (uint32_t j = i + 2; j < count; j++) {
            const Corner *c = &corners[j], *d = &corners[c->after];
            if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

static bool is_ear(const Corner *corners, const Corner *tip)
{
    const Corner *before = &corners[tip->before], *after = &corners[tip->after];
    double bend = turn(before, tip, after);
    if (bend <= 0)
        return bend == 0;
    for (const Corner *other = &corners[after->after]; other != before;
         other = &corners[other->after]) {
        if (turn(before, tip, other) >= 0 && turn(tip, after, other) >= 0 &&
            turn(after, before, other) >= 0 && !same_place(other, before) &&
            !same_place(other, tip) && !same_place(other, after))
            return false;
    }
    return true;
}

void polygon_triangulate(Mesh *mesh)
{
    uint32_t remaining = (uint32_t)mesh->vertices.count;
    if (remaining < 3)
        return;
    if (remaining > POLYGON_MAX_VERTICES)
        die("an FB_POLYGON has more than the limit of %d vertices", POLYGON_MAX_VERTICES);
    static ARRAY(Corner) memory;
    array_resize(&memory, remaining);
    Corner *corners = memory.items;
    flatten(mesh, corners);
    if (crosses_itself(corners, remaining))
        die("a filled FB_POLYGON crosses itself; draw it as several, or as an FB_LINE_LOOP");

    // Rounding can leave a sliver with no clean ear. After a whole round, any corner will do.
    for (uint32_t at = 0, misses = 0; remaining >= 3;) {
        const Corner *tip = &corners[at];
        if (misses < remaining && !is_ear(corners, tip)) {
            misses++;
            at = tip->after;
            continue;
        }
        mesh_add_triangle(mesh, tip->before, at, tip->after);
        corners[tip->before].after = tip->after;
        corners[tip->after].before = tip->before;
        at = corners[tip->after].after; // skipping one keeps the triangles from all being slivers
        remaining--;
        misses = 0;
    }
}
