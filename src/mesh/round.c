// Solids of revolution: spheres, tori, cylinders and cones.
#include "mesh/grid.h"
#include "mesh/solids.h"

// A point of the profile that is turned about the y axis, with its normal in the same plane.
typedef struct {
    float radius, y, normal_radius, normal_y;
} Profile;

// The profile runs from top to bottom down the outside. The texture's middle faces +z.
static void revolve(Mesh *mesh, const Profile *profile, int rows, int segments)
{
    Grid grid = grid_begin(mesh, segments, rows);
    for (int row = 0; row <= rows; row++) {
        Profile at = profile[row];
        for (int column = 0; column <= segments; column++) {
            float u = (float)column / (float)segments;
            float x = -sinf(FB_TAU * u), z = -cosf(FB_TAU * u);
            array_push(&mesh->vertices,
                       (Vertex){ { at.radius * x, at.y, at.radius * z },
                                 { at.normal_radius * x, at.normal_y, at.normal_radius * z },
                                 u,
                                 (float)row / (float)rows,
                                 COLOR_WHITE });
        }
    }
    grid_end(mesh, grid, false);
}

// Turns part of a circle about the y axis; angles are measured from its top.
static void revolve_arc(Mesh *mesh, float center, float radius, float from, float sweep, int rows,
                        int segments)
{
    mesh_require_size((size_t)rows * (size_t)segments);
    Profile *profile = g_new(Profile, (size_t)rows + 1);
    for (int row = 0; row <= rows; row++) {
        float angle = from + sweep * (float)row / (float)rows;
        float out = sinf(angle), up = cosf(angle);
        profile[row] = (Profile){ center + radius * out, radius * up, out, up };
    }
    revolve(mesh, profile, rows, segments);
    g_free(profile);
}

Mesh solid_sphere(FbSphere sphere)
{
    Mesh mesh = { .flags = MESH_SOLID | MESH_CONVEX };
    revolve_arc(&mesh, 0, sphere.radius, 0, FB_PI, sphere.rings, sphere.segments);
    return mesh;
}

Mesh solid_torus(FbTorus torus)
{
    Mesh mesh = { .flags = MESH_SOLID };
    revolve_arc(&mesh, torus.radius, torus.tube, FB_PI / 2, FB_TAU, torus.sides, torus.segments);
    // Turns the axis from y to z, with the first segment at +x.
    array_each (vertex, &mesh.vertices) {
        FbVec3 at = vertex->position, normal = vertex->normal;
        vertex->position = fb_vec3(-at.z, -at.x, at.y);
        vertex->normal = fb_vec3(-normal.z, -normal.x, normal.y);
    }
    return mesh;
}

static void add_lid(Mesh *mesh, float radius, float y, int segments)
{
    size_t polylines = mesh->polylines.count, indices = mesh->indices.count;
    Profile center = { 0, y, 0, y > 0 ? 1 : -1 }, rim = { radius, y, 0, center.normal_y };
    revolve(mesh, y > 0 ? (Profile[]){ center, rim } : (Profile[]){ rim, center }, 1, segments);
    mesh->polylines.count = polylines; // the side has the rim already, and a lid needs no spokes
    mesh->indices.count = indices;
}

Mesh solid_cylinder(FbCylinder cylinder, bool pointed)
{
    float radius = cylinder.radius, height = cylinder.height;
    int segments = cylinder.segments;
    FbVec3 normal = fb_normalize(fb_vec3(height, pointed ? radius : 0, 0));
    Profile side[] = { { pointed ? 0 : radius, height / 2, normal.x, normal.y },
                       { radius, -height / 2, normal.x, normal.y } };
    Mesh mesh = { .flags = MESH_SOLID | MESH_CONVEX };
    revolve(&mesh, side, 1, segments);
    if (!pointed)
        add_lid(&mesh, radius, height / 2, segments);
    add_lid(&mesh, radius, -height / 2, segments);
    return mesh;
}
