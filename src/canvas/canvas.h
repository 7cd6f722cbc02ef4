// The canvas behind the scene API. It turns calls into draw lists or, when it is a recording, into
// one mesh. It never touches GL.
#pragma once

#include "canvas/draw_list.h"
#include "canvas/require.h"

enum { MAX_STACK_DEPTH = 1 << 16 };

// The frame that a canvas is for.
typedef struct {
    float width, height; // scene pixels
    float pixel_scale;   // output pixels to one scene pixel
    float yaw, pitch;    // --orbit, in radians
    float zoom;
    Size output; // the target's pixels; the frame lies in their middle
} Viewpoint;

// What fb_push saves.
typedef struct {
    mat4s matrix;
    Style style;
    FbColor fill, stroke;
    float stroke_width;
    FbColor tint;               // of images
    struct DashPattern *dash;   // nullptr for none
    const struct TextPen *text; // nullptr until a setting is changed
    bool y_down;                // so text and textures are turned over, to stay upright
    bool scales_stroke;
    bool is_unlit;        // whatever lights there are
    bool has_outline;     // surfaces take the stroke too
    bool has_phong;       // in place of a fill
    bool in_camera_space; // so the matrix follows a camera that is set later
} Pen;

// The lights that shine on what is drawn next.
typedef struct {
    Lighting lighting;
    bool is_lit;
    uint32_t number;          // in the table of lightings; 0 if it has changed since it went there
    uint32_t in_camera_space; // a bit for each light that follows a camera that is set later
    float linear_falloff, quadratic_falloff;
} LightState;

// The shape between fb_begin and fb_end.
typedef struct {
    bool is_open;
    FbShape shape;
    FbVec3 normal;
    float u, v;
    Mesh mesh;
} OpenShape;

struct FbCanvas {
    Pen pen;
    ARRAY(Pen) stack;
    OpenShape shape;
    MeshStore *meshes;
    Contours spare_contours;
    ARRAY(uint32_t) to_smooth;
    struct {
        FbTorus options;
        FbMesh mesh;
    } last_torus;

    Viewpoint viewpoint;
    LightState lights;
    DrawList *list; // the one that is drawn on
    ARRAY(DrawList *) lists;
    size_t lists_in_use;
    DrawTables tables;
    struct LayerStack *layers;

    bool is_recording;
    Mesh recorded;
};

// A canvas starts as all zeros. Its lists hold until the next frame is begun.
void canvas_begin_frame(FbCanvas *c, Viewpoint viewpoint);
// Gives the list that was last drawn on.
const DrawList *canvas_end_frame(FbCanvas *c);
void canvas_free(FbCanvas *c);

// ---- For the other files of this folder ----

// Goes on in a new list, with the camera, fog and order of the last. Set c->list to go back to one.
DrawList *canvas_begin_list(FbCanvas *c);
void canvas_reset_pen(FbCanvas *c);

// Each ends the render, in the name of `caller`, unless its condition holds.
void canvas_require_frame(const FbCanvas *c, const char *caller);
void canvas_require_no_shape(const FbCanvas *c, const char *caller);
void canvas_require_balanced(const FbCanvas *c);

// At most how many output pixels one unit covers within `radius` of `point`, in the current axes.
float canvas_pixels_per_unit(const FbCanvas *c, FbVec3 point, float radius);
// Carries along what was placed in camera space, when the camera's view matrix changes.
void canvas_move_lights(FbCanvas *c, const mat4s *motion);
// Keeps the pen's gradients where they are in the world, then.
void canvas_keep_gradients(FbCanvas *c, const mat4s *old_view);
