// Solids of revolution: spheres, tori, cylinders and cones.
#include "canvas/canvas.h"
#include "canvas/grid.h"
#include "canvas/store.h"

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
                                 PIXEL_WHITE });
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

static float size_or(float size, float default_size, const char *caller)
{
    require_finite(size, caller);
    if (size < 0)
        die("%s was given a size of %g, which is negative", caller, size);
    return size > 0 ? size : default_size;
}

static Mesh build_sphere(FbSphere sphere)
{
    const char *caller = "fb_mesh_sphere";
    Mesh mesh = { 0 };
    revolve_arc(&mesh, 0, size_or(sphere.radius, 1, caller), 0, FB_PI,
                grid_count(sphere.rings, 24, 2, "rings", caller),
                grid_count(sphere.segments, 48, 3, "segments", caller));
    return mesh;
}

static Mesh build_torus(FbTorus torus)
{
    const char *caller = "fb_mesh_torus";
    float radius = size_or(torus.radius, 1, caller);
    Mesh mesh = { 0 };
    revolve_arc(&mesh, radius, size_or(torus.tube, radius / 3, caller), FB_PI / 2, FB_TAU,
                grid_count(torus.sides, 24, 3, "sides", caller),
                grid_count(torus.segments, 48, 3, "segments", caller));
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
    size_t paths = mesh->paths.count, steps = mesh->steps.count;
    Profile center = { 0, y, 0, y > 0 ? 1 : -1 }, rim = { radius, y, 0, center.normal_y };
    revolve(mesh, y > 0 ? (Profile[]){ center, rim } : (Profile[]){ rim, center }, 1, segments);
    mesh->paths.count = paths; // the side has the rim already, and a lid needs no spokes
    mesh->steps.count = steps;
}

static Mesh build_cylinder(FbCylinder cylinder, bool pointed)
{
    const char *caller = pointed ? "fb_mesh_cone" : "fb_mesh_cylinder";
    float radius = size_or(cylinder.radius, 1, caller);
    float height = size_or(cylinder.height, 1, caller);
    int segments = grid_count(cylinder.segments, 48, 3, "segments", caller);
    FbVec3 normal = fb_normalize(fb_vec3(height, pointed ? radius : 0, 0));
    Profile side[] = { { pointed ? 0 : radius, height / 2, normal.x, normal.y },
                       { radius, -height / 2, normal.x, normal.y } };
    Mesh mesh = { 0 };
    revolve(&mesh, side, 1, segments);
    if (!pointed)
        add_lid(&mesh, radius, height / 2, segments);
    add_lid(&mesh, radius, -height / 2, segments);
    return mesh;
}

static FbMesh store_with(FbMesh (*add)(const Mesh *, bool), Mesh mesh)
{
    FbMesh stored = add(&mesh, true);
    mesh_free(&mesh);
    return stored;
}

FbMesh fb_mesh_sphere(FbSphere sphere)
{
    return store_with(store_add, build_sphere(sphere));
}

FbMesh fb_mesh_torus(FbTorus torus)
{
    return store_with(store_add, build_torus(torus));
}

FbMesh fb_mesh_cylinder(FbCylinder cylinder)
{
    return store_with(store_add, build_cylinder(cylinder, false));
}

FbMesh fb_mesh_cone(FbCylinder cone)
{
    return store_with(store_add, build_cylinder(cone, true));
}

static const FbVec3 ORIGIN = { 0, 0, 0 };

void fb_sphere(FbCanvas *c, float radius)
{
    static FbMesh unit;
    if (!unit.id)
        unit = store_with(store_add_lasting, build_sphere((FbSphere){ 0 }));
    canvas_draw_unit(c, unit, ORIGIN, fb_vec3(radius, radius, radius), __func__);
}

void fb_cylinder(FbCanvas *c, float radius, float height)
{
    static FbMesh unit;
    if (!unit.id)
        unit = store_with(store_add_lasting, build_cylinder((FbCylinder){ 0 }, false));
    canvas_draw_unit(c, unit, ORIGIN, fb_vec3(radius, height, radius), __func__);
}

void fb_cone(FbCanvas *c, float radius, float height)
{
    static FbMesh unit;
    if (!unit.id)
        unit = store_with(store_add_lasting, build_cylinder((FbCylinder){ 0 }, true));
    canvas_draw_unit(c, unit, ORIGIN, fb_vec3(radius, height, radius), __func__);
}

void fb_torus(FbCanvas *c, float radius, float tube)
{
    // No one torus scales to all the others, but the next call is often like the last.
    static FbTorus last;
    static FbMesh mesh;
    if (size_or(radius, 0, __func__) == 0 || size_or(tube, 0, __func__) == 0)
        return;
    if (radius != last.radius || tube != last.tube || !store_has(mesh)) {
        last = (FbTorus){ .radius = radius, .tube = tube };
        mesh = fb_mesh_torus(last);
    }
    fb_mesh(c, mesh);
}
