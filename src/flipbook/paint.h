// ---- Gradients ----------------------------------------------------------------------------------
// A gradient takes the place of the fill or the stroke, for any shape, path or text:
//
//     FbGradient sky = fb_linear_gradient(0, -360, 0, 360, fb_rgb(0xffb060), fb_rgb(0x102050));
//     fb_add_stop(&sky, 0.3f, fb_rgb(0xc04070));
//     fb_fill_gradient(c, sky);
//
// It stays in the axes that are current when it is set, so one can span many moving shapes. It is
// dithered, so it shows no bands, and fading to a clear colour leaves no dark fringe.

enum { FB_MAX_STOPS = 32 };

typedef enum { FB_GRADIENT_LINEAR, FB_GRADIENT_RADIAL, FB_GRADIENT_CONIC } FbGradientShape;
// What lies past the ends: their colours, the gradient again, or the gradient back and forth.
typedef enum { FB_SPREAD_PAD, FB_SPREAD_REPEAT, FB_SPREAD_REFLECT } FbSpread;

typedef struct {
    float at; // from 0 to 1
    FbColor color;
} FbStop;

// Make one with the functions below, and then change what you like.
typedef struct {
    FbGradientShape shape;
    // A radial one runs from a circle to a larger one around it; move `from` for a highlight that
    // is off centre. A conic one turns about `from`.
    FbPoint from, to;
    float from_radius, to_radius;
    float angle; // where a conic one starts
    FbSpread spread;
    bool oklab; // mix as fb_mix_oklab does
    int stop_count;
    FbStop stops[FB_MAX_STOPS]; // in order
} FbGradient;

FbGradient fb_linear_gradient(float x1, float y1, float x2, float y2, FbColor first, FbColor last);
FbGradient fb_radial_gradient(float x, float y, float radius, FbColor center, FbColor rim);
// Once around (x, y), from `angle` onward.
FbGradient fb_conic_gradient(float x, float y, float angle, FbColor first, FbColor last);
// A colour between the first and the last. Two at one place make a hard edge.
void fb_add_stop(FbGradient *gradient, float at, FbColor color);

// Each holds until the next fb_fill or fb_stroke.
void fb_fill_gradient(FbCanvas *c, FbGradient gradient);
void fb_stroke_gradient(FbCanvas *c, FbGradient gradient);
// The colour at a place from 0 to 1: a gradient is also a palette, or a colour scale for data.
FbColor fb_gradient_color(FbGradient gradient, float at);
