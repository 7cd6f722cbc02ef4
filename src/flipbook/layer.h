// ---- Layers -------------------------------------------------------------------------------------
// A layer is a picture of its own, laid over all that came before it. It starts clear, with the
// camera, matrix, style and lights of the moment. Inside, it may set its own camera, order, fog and
// fb_background; its end restores them all, as fb_pop does. Layers may be nested.
//
//     draw_the_world(c);
//     fb_blur(c, 6);
//     fb_layer_begin(c);
//     fb_layer_opacity(c, 0.8f);
//     fb_camera_2d(c);
//     fb_text(c, -200, 0, "A sharp caption");
//     fb_drop_shadow(c, 4, 4, 3, fb_gray(0));
//     fb_layer_end(c);
//
// There is no depth test between layers. What is drawn after a layer or a filter covers it, and may
// have a new camera; fb_camera there also turns the painter's order off again.

void fb_layer_begin(FbCanvas *c);
void fb_layer_end(FbCanvas *c);

// As in CSS and on an HTML canvas.
typedef enum {
    FB_LAYER_NORMAL,
    FB_LAYER_ADD,
    FB_LAYER_MULTIPLY,
    FB_LAYER_SCREEN,
    FB_LAYER_OVERLAY,
    FB_LAYER_DARKEN,
    FB_LAYER_LIGHTEN,
    FB_LAYER_COLOR_DODGE,
    FB_LAYER_COLOR_BURN,
    FB_LAYER_HARD_LIGHT,
    FB_LAYER_SOFT_LIGHT,
    FB_LAYER_DIFFERENCE,
    FB_LAYER_EXCLUSION,
    FB_LAYER_HUE,
    FB_LAYER_SATURATION,
    FB_LAYER_COLOR,
    FB_LAYER_LUMINOSITY,
    FB_LAYER_ERASE, // cuts its shape out of what is below, down to the frame's background
} FbLayerBlend;

// How the open layer is combined with what is below. Call them anywhere inside it.
void fb_layer_opacity(FbCanvas *c, float opacity); // of the layer as a whole; default 1
void fb_layer_blend(FbCanvas *c, FbLayerBlend blend);

typedef enum {
    FB_MASK_INSIDE,    // the layer shows where the mask is opaque
    FB_MASK_OUTSIDE,   // where it is clear
    FB_MASK_LUMINANCE, // where it is white
} FbMask;

// What is drawn between these is the open layer's mask. It is a layer too, so it can be blurred.
void fb_mask_begin(FbCanvas *c, FbMask mask);
void fb_mask_end(FbCanvas *c);

// A layer that becomes a texture, good for the rest of this frame. It is a frame of its own, of
// this size in scene pixels: the camera and the matrix start afresh, and --size makes it sharper.
void fb_texture_begin(FbCanvas *c, float width, float height);
FbTexture fb_texture_end(FbCanvas *c);

// ---- Filters ----
// Each changes all that has been drawn so far in the open layer, or else in the frame. Lengths are
// in scene pixels, whatever the matrix. A radius is the Gaussian's standard deviation, as in CSS's
// blur(), and a large one costs no more than a small one.

void fb_blur(FbCanvas *c, float radius);
// Puts a blurred copy of its shape behind it. That needs a layer, where there is no background.
void fb_drop_shadow(FbCanvas *c, float right, float down, float radius, FbColor color);
// Makes bright things glow. A colour starts to glow when its brightest channel passes `threshold`,
// and glows fully at 1. Try 20, 0.6 and 1.
void fb_bloom(FbCanvas *c, float radius, float threshold, float strength);
// Keeps what the layer has drawn so far for later frames, where it fades by the fraction `fade`
// each frame; 0 keeps it for ever. That needs a layer too. Every frame must call it equally often.
void fb_trails(FbCanvas *c, float fade);

// ---- Data ----

// In `setup`: names an id (see fb_id), for the legend that --pass id --json prints.
void fb_id_name(uint32_t id, const char *name);
