// ---- Models -------------------------------------------------------------------------------------
// glTF and GLB, OBJ, STL, PLY, FBX, Collada and 3MF. A model keeps its file's units and origin, and
// is turned so that +y is up. Its materials are physically based, so it looks best under
// fb_environment_light.

typedef struct {
    uint32_t id;
} FbModel;

// In `setup`. Paths start from the scene's folder. The second reads none of the model's textures.
FbModel fb_load_model(const char *path);
FbModel fb_load_untextured_model(const char *path);

typedef struct {
    const char *animation; // its name, or nullptr for the rest pose
    double seconds;        // an animation starts again when it ends
} FbPose;

// Draws the model in its own materials. Its points and lines take the stroke's width. After
// fb_stroke, its triangles get outlines. For --pass id, node n is fb_id's number + n + 1.
void fb_model(FbCanvas *c, FbModel model, FbPose pose);
// The same, but in the current fill or material, as a mesh would be.
void fb_model_shape(FbCanvas *c, FbModel model, FbPose pose);
// In `setup`: gives fb_id_name the nodes' names, for a model that is drawn under fb_id(c, id).
void fb_name_model_ids(FbModel model, uint32_t id);

typedef struct {
    FbVec3 low, high;
} FbBounds;

FbBounds fb_model_bounds(FbModel model, FbPose pose);

typedef enum { FB_Y_UP, FB_Z_UP, FB_X_UP } FbUp;

// Two changes to make in `setup`, in this order. The first says which of the file's axes is up, for
// a model that appears on its side. The second centres the model's bounds on the origin, and scales
// it until their corners lie at `radius`.
void fb_set_model_up(FbModel model, FbUp up);
void fb_fit_model(FbModel model, FbPose pose, float radius);

// The names of its animations, and of a glTF file's cameras; nullptr past the last.
// One that the file leaves unnamed goes by its number.
const char *fb_model_animation_name(FbModel model, int index);
const char *fb_model_camera_name(FbModel model, int index);
double fb_model_duration(FbModel model, const char *animation);
// For fb_camera, if the model is drawn with no transform.
FbCamera fb_model_camera(FbModel model, const char *camera, FbPose pose);
