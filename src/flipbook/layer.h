// ---- Layers -------------------------------------------------------------------------------------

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
    FB_LAYER_ERASE, // cuts its shape out of what is below
} FbLayerBlend;

typedef enum {
    FB_MASK_INSIDE,    // the layer shows where the mask is opaque
    FB_MASK_OUTSIDE,   // where it is clear
    FB_MASK_LUMINANCE, // where it is white
} FbMask;
