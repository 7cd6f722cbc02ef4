#include "mesh/unit.h"

#include "mesh/solids.h"

int unit_detail(float radius, float tolerance)
{
    // A chord over an angle a strays from its arc by about radius x a^2 / 8.
    float segments = FB_PI * sqrtf(radius / (2 * tolerance));
    int detail = 0;
    while (detail + 1 < UNIT_DETAILS && (float)unit_segments(detail) < segments)
        detail++;
    return detail;
}

float unit_polygon_radius(int segments)
{
    float angle = FB_TAU / (float)segments;
    return sqrtf(angle / sinf(angle));
}

static Vertex flat_vertex(float x, float y, float u, float v)
{
    return (Vertex){ { x, y, 0 }, { 0, 0, 1 }, u, v, COLOR_WHITE };
}

Vertex unit_rim_vertex(float angle)
{
    float x = cosf(angle), y = sinf(angle);
    return flat_vertex(x, y, (1 + x) / 2, (1 - y) / 2);
}

static Mesh build_flat(PolylineKind outline, int corners)
{
    Mesh mesh = { .flags = MESH_CONVEX };
    for (int i = 0; i < corners; i++) {
        float right = i == 1 || i == 2, top = i >= 2;
        array_push(&mesh.vertices, outline == POLYLINE_CURVE
                                       ? unit_rim_vertex(FB_TAU * (float)i / (float)corners)
                                       : flat_vertex(right - 0.5f, top - 0.5f, right, 1 - top));
    }
    mesh_fill_convex(&mesh, 0, (size_t)corners);
    mesh_add_polyline(&mesh, outline, true, 0, (size_t)corners, 1);
    return mesh;
}

Mesh unit_mesh(UnitShape shape, int detail)
{
    int segments = unit_segments(detail);
    switch (shape) {
    case UNIT_SQUARE:
        return build_flat(POLYLINE_CONTOUR, 4);
    case UNIT_DISC:
        return build_flat(POLYLINE_CURVE, segments);
    case UNIT_BOX:
        return solid_box();
    case UNIT_SPHERE:
        return solid_sphere((FbSphere){ 1, segments, segments / 2 });
    default:
        return solid_cylinder((FbCylinder){ 1, 1, segments }, shape == UNIT_CONE);
    }
}
