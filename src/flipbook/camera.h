// ---- Camera -------------------------------------------------------------------------------------
// Set it before drawing; each layer may have its own. --orbit and --zoom move it about its target.
// The default looks at the origin from +z, from where a unit at z = 0 is one scene pixel.

typedef struct {
    FbVec3 eye, target;
    FbVec3 up;     // +y
    float fov;     // vertical; 60 degrees
    float height;  // if set, the camera is orthographic and sees this many units from bottom to top
    float nearest; // what is closer is cut away; 1/1000 of the way to the target. There is no far
    float aperture; // the diameter of the lens, in scene units. Above 0 it gives depth of field
    float focus;    // the view depth that is sharp; the target's
} FbCamera;

void fb_camera(FbCanvas *c, FbCamera camera);
// For flat sketches: orthographic, in scene pixels, the origin in the middle, in painter's order.
// Over a 3D drawing, after a filter or in a layer, it also clears the matrix, the lights and the
// fog, and --orbit and --zoom leave it in place.
void fb_camera_2d(FbCanvas *c);
// How far in front of the camera a point lies, under the current matrix.
float fb_view_depth(const FbCanvas *c, FbVec3 point);
