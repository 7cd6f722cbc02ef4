// The calls that make meshes without a canvas, and that read them.
#include "canvas/require.h"
#include "mesh/grid.h"
#include "mesh/solids.h"
#include "mesh/store.h"

const char *const fb_solid_names[] = { "tetrahedron",  "cube",        "octahedron",
                                       "dodecahedron", "icosahedron", nullptr };

static FbMesh store(Mesh mesh)
{
    return store_take(mesh_store_of(scene_resources()), &mesh);
}

static float size_or(float size, float default_size, const char *caller)
{
    require_size(size, caller);
    return size > 0 ? size : default_size;
}

static int count_or(int count, int default_count, int least, const char *what, const char *caller)
{
    if (count != 0 && (count < least || count > MESH_MAX_VERTICES))
        die("%s: %s = %d is outside %d..%d", caller, what, count, least, MESH_MAX_VERTICES);
    return count ? count : default_count;
}

FbMesh fb_mesh_sphere(FbSphere sphere)
{
    return store(solid_sphere((FbSphere){ size_or(sphere.radius, 1, __func__),
                                          count_or(sphere.segments, 48, 3, "segments", __func__),
                                          count_or(sphere.rings, 24, 2, "rings", __func__) }));
}

FbMesh fb_mesh_torus(FbTorus torus)
{
    float radius = size_or(torus.radius, 1, __func__);
    return store(solid_torus((FbTorus){ radius, size_or(torus.tube, radius / 3, __func__),
                                        count_or(torus.segments, 48, 3, "segments", __func__),
                                        count_or(torus.sides, 24, 3, "sides", __func__) }));
}

static FbCylinder cylinder_with_defaults(FbCylinder cylinder, const char *caller)
{
    return (FbCylinder){ size_or(cylinder.radius, 1, caller), size_or(cylinder.height, 1, caller),
                         count_or(cylinder.segments, 48, 3, "segments", caller) };
}

FbMesh fb_mesh_cylinder(FbCylinder cylinder)
{
    return store(solid_cylinder(cylinder_with_defaults(cylinder, __func__), false));
}

FbMesh fb_mesh_cone(FbCylinder cone)
{
    return store(solid_cylinder(cylinder_with_defaults(cone, __func__), true));
}

FbMesh fb_mesh_solid(FbSolid solid, float radius)
{
    require_choice(solid, FB_ICOSAHEDRON, __func__);
    if (!(radius > 0) || isinf(radius))
        die("%s was given a radius of %g; it must be above 0", __func__, radius);
    return store(solid_platonic(solid, radius));
}

FbMesh fb_mesh_surface(FbSurface surface)
{
    if (!surface.position)
        die("%s needs a .position function", __func__);
    int columns = count_or(surface.columns, 48, 1, "columns", __func__);
    int rows = count_or(surface.rows, 24, 1, "rows", __func__);
    Mesh mesh = {};
    Grid grid = grid_begin(&mesh, columns, rows);
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            float u = (float)column / (float)columns, v = (float)row / (float)rows;
            FbVec3 position = surface.position(u, v, surface.context);
            FbColor color = surface.color ? surface.color(u, v, surface.context) : COLOR_WHITE;
            if (!isfinite(position.x + position.y + position.z + color.r + color.g + color.b +
                          color.a))
                die("%s: the surface is infinite or not a number at u = %g, v = %g", __func__, u,
                    v);
            array_push(&mesh.vertices,
                       (Vertex){ position, { 0, 0, 0 }, u, v, color_saturate(color) });
        }
    }
    grid_end(&mesh, grid, true);
    if (surface.solid)
        grid_make_solid(&mesh);
    return store(mesh);
}

static Mesh find_mesh(FbMesh handle, const char *caller)
{
    const MeshStore *meshes = mesh_store_of(scene_resources());
    store_require(meshes, handle, caller);
    return store_mesh(meshes, store_id(handle));
}

int fb_mesh_triangle_count(FbMesh mesh)
{
    return (int)find_mesh(mesh, __func__).triangles.count;
}

FbTriangle fb_mesh_triangle(FbMesh mesh, int index)
{
    Mesh view = find_mesh(mesh, __func__);
    if (index < 0 || (size_t)index >= view.triangles.count)
        die("%s was asked for triangle %d of %zu", __func__, index, view.triangles.count);
    const uint32_t *corner = view.triangles.items[index].corner;
    const Vertex *vertices = view.vertices.items;
    return (FbTriangle){ vertices[corner[0]].position, vertices[corner[1]].position,
                         vertices[corner[2]].position };
}
