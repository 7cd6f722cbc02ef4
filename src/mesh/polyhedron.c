// Solids with flat faces: the box and the five Platonic solids.
#include "mesh/solids.h"

enum { MOST_CORNERS = 20, MOST_SIDES = 5 };

typedef struct {
    FbVec3 at[MOST_CORNERS];
    int count;
} Corners;

// Adds the point with every choice of signs, and with its coordinates rotated if asked.
static void add_mirrored(Corners *corners, FbVec3 point, bool rotate)
{
    for (int turn = 0; turn < (rotate ? 3 : 1); turn++) {
        for (int signs = 0; signs < 8; signs++) {
            if ((signs & 1 && point.x == 0) || (signs & 2 && point.y == 0) ||
                (signs & 4 && point.z == 0))
                continue;
            corners->at[corners->count++] =
                fb_normalize(fb_vec3(signs & 1 ? -point.x : point.x, signs & 2 ? -point.y : point.y,
                                     signs & 4 ? -point.z : point.z));
        }
        point = fb_vec3(point.y, point.z, point.x);
    }
}

static Corners corners_of(FbSolid solid)
{
    const float golden = (1 + sqrtf(5)) / 2;
    Corners corners = {};
    for (int i = 0; solid == FB_TETRAHEDRON && i < 4; i++) {
        float x = i & 1 ? -1 : 1, y = i & 2 ? -1 : 1;
        corners.at[corners.count++] = fb_normalize(fb_vec3(x, y, x * y));
    }
    if (solid == FB_CUBE || solid == FB_DODECAHEDRON)
        add_mirrored(&corners, fb_vec3(1, 1, 1), false);
    if (solid == FB_OCTAHEDRON)
        add_mirrored(&corners, fb_vec3(1, 0, 0), true);
    if (solid == FB_DODECAHEDRON)
        add_mirrored(&corners, fb_vec3(0, golden, 1 / golden), true);
    if (solid == FB_ICOSAHEDRON)
        add_mirrored(&corners, fb_vec3(0, 1, golden), true);
    return corners;
}

// A solid's faces look toward the corners of its dual.
static Corners face_normals_of(FbSolid solid)
{
    static const FbSolid DUALS[] = { FB_TETRAHEDRON, FB_OCTAHEDRON, FB_CUBE, FB_ICOSAHEDRON,
                                     FB_DODECAHEDRON };
    Corners normals = corners_of(DUALS[solid]);
    for (int i = 0; solid == FB_TETRAHEDRON && i < normals.count; i++)
        normals.at[i] = fb_times(normals.at[i], -1);
    return normals;
}

// The corners that lie farthest along the normal, anticlockwise. Returns how many there are.
static int find_face(const Corners *corners, FbVec3 normal, int face[MOST_SIDES])
{
    float height = 0;
    for (int i = 0; i < corners->count; i++)
        height = MAX(height, fb_dot(corners->at[i], normal));
    int sides = 0;
    for (int i = 0; i < corners->count; i++) {
        if (fb_dot(corners->at[i], normal) > height - 1e-3f)
            face[sides++] = i;
    }
    for (int i = 1; i < sides; i++) {
        for (int j = i + 1; j < sides; j++) {
            FbVec3 bend =
                face_normal(corners->at[face[i - 1]], corners->at[face[i]], corners->at[face[j]]);
            if (fb_dot(bend, normal) < 0) {
                int swapped = face[i];
                face[i] = face[j];
                face[j] = swapped;
            }
        }
    }
    return sides;
}

// Each face shows the texture upright, at the size at which a cube's face holds it exactly.
static void add_vertex(Mesh *mesh, FbVec3 unit_position, FbVec3 normal, float radius)
{
    FbVec3 up = fabsf(normal.y) > 0.99f ? fb_vec3(0, 0, -normal.y) : fb_vec3(0, 1, 0);
    FbVec3 right = fb_normalize(fb_cross(up, normal)), down = fb_cross(right, normal);
    const float scale = sqrtf(3) / 2;
    array_push(&mesh->vertices,
               (Vertex){ fb_times(unit_position, radius), normal,
                         0.5f + scale * fb_dot(unit_position, right),
                         0.5f + scale * fb_dot(unit_position, down), COLOR_WHITE });
}

static Mesh build_solid(FbSolid solid, float radius, bool fan_from_center)
{
    Corners corners = corners_of(solid), normals = face_normals_of(solid);
    Mesh mesh = { .flags = MESH_SOLID | MESH_CONVEX };
    for (int n = 0; n < normals.count; n++) {
        FbVec3 normal = normals.at[n];
        int face[MOST_SIDES] = {};
        size_t sides = (size_t)find_face(&corners, normal, face), first = mesh.vertices.count;
        for (size_t i = 0; i < sides; i++) {
            add_vertex(&mesh, corners.at[face[i]], normal, radius);
            if (face[i] < face[(i + 1) % sides]) { // the other face has this edge the other way
                mesh_add_polyline(&mesh, POLYLINE_EDGE, false, first + i, 1, 1);
                mesh_extend_polyline(&mesh, first + (i + 1) % sides);
            }
        }
        if (fan_from_center && sides > 3) {
            add_vertex(&mesh, fb_times(normal, fb_dot(corners.at[face[0]], normal)), normal,
                       radius);
            for (size_t i = 0; i < sides; i++)
                mesh_add_triangle(&mesh, first + sides, first + i, first + (i + 1) % sides);
        } else {
            for (size_t i = 2; i < sides; i++)
                mesh_add_triangle(&mesh, first, first + i - 1, first + i);
        }
    }
    return mesh;
}

Mesh solid_platonic(FbSolid solid, float radius)
{
    return build_solid(solid, radius, true);
}

Mesh solid_box()
{
    Mesh mesh = build_solid(FB_CUBE, 1, false);
    array_each (vertex, &mesh.vertices) { // exactly, so that boxes can be stacked without gaps
        FbVec3 at = vertex->position;
        vertex->position =
            fb_vec3(copysignf(0.5f, at.x), copysignf(0.5f, at.y), copysignf(0.5f, at.z));
    }
    return mesh;
}
