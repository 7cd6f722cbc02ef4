// ---- Camera -------------------------------------------------------------------------------------
// Set it before drawing; each layer may have its own. --orbit and --zoom move it about its target.
// The default camera looks at the origin from +z, and one unit at z = 0 covers one scene pixel.

typedef struct {
    FbVec3 eye, target;
    FbVec3 up;    // default +y
    float fov;    // the vertical field of view in radians; default fb_radians(60)
    float height; // if set, the camera is orthographic and sees this many units from bottom to top
    // Nothing closer than this is drawn; default 1/1000 of the distance to the target. There is no
    // far limit.
    float nearest;
    float aperture; // the diameter of the lens, in scene units. Above 0 it gives depth of field
    float focus;    // the view depth that is in focus; by default the target's
} FbCamera;

void fb_camera(FbCanvas *c, FbCamera camera);
// For flat sketches: orthographic, in scene pixels, the origin in the middle, in painter's order.
// Called after a filter or in a layer, over a 3D drawing, it starts an overlay: it resets the
// matrix, the lights and the fog, and --orbit and --zoom do not move it.
void fb_camera_2d(FbCanvas *c);
// How far in front of the camera a point lies, under the current matrix.
float fb_view_depth(const FbCanvas *c, FbVec3 point);
