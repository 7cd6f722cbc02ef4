// The layers that are open on a canvas. The frame itself is the outermost. As each is drawn on,
// filtered and closed, its passes are added to the Frame.
#pragma once

#include "canvas/canvas.h"
#include "canvas/compose.h"

enum { MAX_LAYER_DEPTH = 64, MAX_PASSES = 10000 };

typedef enum { LAYER_FRAME, LAYER_PLAIN, LAYER_MASK, LAYER_TEXTURE } LayerKind;

typedef struct {
    LayerKind kind;
    Composition picture;
    bool is_seen; // and is not part of a mask or a texture
    Blending blending;
    TargetId mask;
    struct {
        Pen pen;
        typeof(((FbCanvas *)nullptr)->stack) stack;
        LightState lights;
        Viewpoint viewpoint;
        DrawList *list;
    } outside; // to go back to
} Layer;

// Starts as all zeros, but for the first two.
typedef struct LayerStack {
    const FrameSettings *settings;
    Frame *frame;
    Layer open[MAX_LAYER_DEPTH + 1];
    int depth;          // the index of the innermost
    FbColor background; // the frame's
    int main_rank;      // how good a claim the frame's main pass has

    // The first frame decides these for all.
    bool has_started;
    bool leaves_trails;
    int lasting_count;
} LayerStack;

// These take the place of canvas_begin_frame() and canvas_end_frame().
void layers_begin_frame(LayerStack *layers, FbCanvas *c, Viewpoint viewpoint);
void layers_end_frame(FbCanvas *c, int number);

// ---- For the other files of this folder ----

// Whether a drawing in depth lies under what is drawn next.
bool layers_are_over_depth(const FbCanvas *c);

// The innermost, with all that has been drawn on it in its picture. `format` is as
// compose_drawing() takes it.
Layer *layers_flush(FbCanvas *c, PixelFormat format, const char *caller);

// ---- For filters that are surface shaders ----

// The innermost's picture as a texture, with all that has been drawn on it.
FbTexture layers_as_texture(FbCanvas *c, const char *caller);
// Whether it must keep its alpha.
bool layers_are_clear(const FbCanvas *c);
// Replaces that picture with a surface from canvas_add_surface(), run once for each pixel.
void layers_redraw(FbCanvas *c, uint32_t surface);
