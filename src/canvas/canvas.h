// The canvas behind the scene API. It turns calls into a DrawList or, when it is a recording, into
// one mesh. It never touches GL.
#pragma once

#include "canvas/draw_list.h"

enum { MAX_STACK_DEPTH = 1 << 16 };

// The frame that a canvas is for.
typedef struct {
    float width, height; // scene pixels
    float pixel_scale;   // output pixels to one scene pixel
    float yaw, pitch;    // --orbit, in radians
    float zoom;
} Viewpoint;

// What fb_push saves.
typedef struct {
    mat4s matrix;
    Style style;
    Pixel fill, line, outline;
    float stroke_width;
    bool has_phong; // in place of a fill
} Pen;

// The shape between fb_begin and fb_end.
typedef struct {
    bool is_open;
    FbShape shape;
    FbVec3 normal;
    float u, v;
    Mesh mesh;
} Sketch;

struct FbCanvas {
    Pen pen;
    ARRAY(Pen) stack;
    Sketch sketch;

    Viewpoint viewpoint;
    DrawList list;
    Lighting lighting;
    bool is_lit, lighting_changed;
    float linear_falloff, quadratic_falloff;

    bool is_recording;
    Mesh recorded;
    bool recorded_is_solid;
    ARRAY(uint32_t) to_smooth;
};

// A canvas starts as all zeros. The list holds until the next frame is begun.
void canvas_begin_frame(FbCanvas *c, Viewpoint viewpoint);
const DrawList *canvas_end_frame(FbCanvas *c);
void canvas_free(FbCanvas *c);

// ---- For the other files of this folder ----

// The same for a mesh made at unit size: it is moved to `center`, and each axis scaled by `size`.
void canvas_draw_unit(FbCanvas *c, FbMesh mesh, FbVec3 center, FbVec3 size, const char *caller);
// Draws a mesh whose vertices already have the pen's colours.
void canvas_draw_colored(FbCanvas *c, Mesh *mesh);

// Each ends the render, in the name of `caller`, unless its condition holds.
void canvas_require_frame(const FbCanvas *c, const char *caller);
void canvas_require_no_shape(const FbCanvas *c, const char *caller);

// About how many output pixels a length near `point` covers, under the current matrix.
float canvas_pixels_across(const FbCanvas *c, FbVec3 point, float length);
