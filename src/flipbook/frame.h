// ---- The frame ----------------------------------------------------------------------------------

// Call this with an opaque colour to clear each frame. If frame 0 does not, the scene leaves
// trails: each frame is drawn over the one before. With a translucent colour, the trails fade to
// that colour, by its alpha in each frame. With no call at all, they lie on black and never fade.
void fb_background(FbCanvas *c, FbColor color);

// Everything in the frame fades to this colour, between two view depths.
void fb_fog(FbCanvas *c, FbColor color, float start, float end);

// The frame in scene pixels. The height is always the scene's own, whatever --size says; the width
// follows the shape of the output. So a larger render is the same picture, sharper. Under --fit
// contain or cover, both are the scene's own.
float fb_width(const FbCanvas *c);
float fb_height(const FbCanvas *c);

typedef enum {
    FB_ORDER_DEPTH,   // the default: opaque shapes, then translucent ones from far to near
    FB_ORDER_CALLS,   // call order, depth-tested: a translucent shape hides later ones behind it
    FB_ORDER_PAINTER, // call order, each shape over the last whatever its depth
} FbOrder;

void fb_order(FbCanvas *c, FbOrder order); // for the whole frame, or layer
