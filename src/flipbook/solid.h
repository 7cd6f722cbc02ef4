// ---- Solids, centred on the origin --------------------------------------------------------------
// Round ones get as many facets as their size on the screen needs. With outlines or flat normals,
// where the facets show, the number is fixed. fb_mesh_sphere and its like let you choose it.

void fb_box(FbCanvas *c, float width, float height, float depth);
void fb_sphere(FbCanvas *c, float radius);
void fb_cylinder(FbCanvas *c, float radius, float height); // along y
void fb_cone(FbCanvas *c, float radius, float height);     // its tip toward +y
void fb_torus(FbCanvas *c, float radius, float tube);      // around z
void fb_plane(FbCanvas *c, float width, float height);     // facing +z
