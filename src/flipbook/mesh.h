// ---- Meshes -------------------------------------------------------------------------------------
// Geometry that is built once and drawn often. A mesh made in `setup` lasts for the run, and one
// made in `draw` for that frame. Its own colours multiply the fill and the stroke it is drawn with.

typedef struct {
    uint32_t id, frame;
} FbMesh;

void fb_mesh(FbCanvas *c, FbMesh mesh);

// Records whatever shapes are drawn on the returned canvas, with their transforms, colours and
// normals. The rest of the style, and whether there are outlines, is chosen when the mesh is drawn.
FbCanvas *fb_mesh_begin();
FbMesh fb_mesh_end(FbCanvas *recording);

typedef struct {
    float radius;        // default 1
    int segments, rings; // around and from pole to pole; default 48 and 24
} FbSphere;

typedef struct {
    float radius, tube;  // the ring's radius and the tube's; default 1 and a third of the ring's
    int segments, sides; // around the ring and around the tube; default 48 and 24
} FbTorus;

typedef struct {
    float radius, height; // default 1 and 1
    int segments;         // default 48
} FbCylinder;

typedef enum { FB_TETRAHEDRON, FB_CUBE, FB_OCTAHEDRON, FB_DODECAHEDRON, FB_ICOSAHEDRON } FbSolid;

extern const char *const fb_solid_names[]; // for a parameter's .choices

FbMesh fb_mesh_sphere(FbSphere sphere);
FbMesh fb_mesh_torus(FbTorus torus);
FbMesh fb_mesh_cylinder(FbCylinder cylinder);
FbMesh fb_mesh_cone(FbCylinder cone);
// The corners lie at `radius`. A square or pentagonal face is a fan of triangles about its centre.
FbMesh fb_mesh_solid(FbSolid solid, float radius);

// A grid bent into shape by a function of u and v, which both run from 0 to 1 and are also its
// texture coordinates. Edges that meet are sealed, at seams and poles. Normals are automatic.
typedef struct {
    FbVec3 (*position)(float u, float v, const void *context);
    FbColor (*color)(float u, float v, const void *context); // default white
    const void *context;
    int columns, rows; // cells along u and along v; default 48 and 24
    bool solid; // set it if the surface is closed and never inside out: it draws twice as fast
} FbSurface;

FbMesh fb_mesh_surface(FbSurface surface);

// For scenes that build on a mesh's geometry.
typedef struct {
    FbVec3 a, b, c;
} FbTriangle;

int fb_mesh_triangle_count(FbMesh mesh);
FbTriangle fb_mesh_triangle(FbMesh mesh, int index);
