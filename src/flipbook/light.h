// ---- Light --------------------------------------------------------------------------------------
// Without lights, a surface shows its plain colour. A light is placed by the current matrix and
// shines on what is drawn after it, on both sides. There may be eight besides the ambient ones.

typedef struct {
    FbColor color;
    FbVec3 position, direction;
    float angle;         // from the axis to the rim, in radians; default fb_radians(45)
    float concentration; // the light falls off as cos(angle from the axis) to this power
} FbSpot;

void fb_ambient_light(FbCanvas *c, FbColor color);
void fb_directional_light(FbCanvas *c, FbColor color, FbVec3 direction); // the way it travels
void fb_point_light(FbCanvas *c, FbColor color, FbVec3 position);
void fb_spot_light(FbCanvas *c, FbSpot spot);
// Later point and spot lights are divided by 1 + linear * distance + quadratic * distance^2.
void fb_light_falloff(FbCanvas *c, float linear, float quadratic);
// Default lighting: half ambient, and half directional from the camera.
void fb_lights(FbCanvas *c);
void fb_no_lights(FbCanvas *c);

typedef enum {
    FB_PER_PIXEL,  // the default: right for any mesh
    FB_PER_VERTEX, // faster, and the look of Processing and classic OpenGL
} FbShading;

typedef enum {
    FB_NORMALS_GIVEN,  // the default: a shape's own normals, and flat faces where it has none
    FB_NORMALS_FLAT,   // flat faces always
    FB_NORMALS_SMOOTH, // shapes begun from now on average their faces where their vertices meet
} FbNormals;

void fb_shading(FbCanvas *c, FbShading shading);
void fb_normals(FbCanvas *c, FbNormals normals);
