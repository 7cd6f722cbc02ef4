// ---- The frame ----------------------------------------------------------------------------------

// Black unless set. A scene whose first frame has no opaque background leaves trails: each frame is
// laid over the one before. Alpha is then how fast they fade, and 0 keeps them for ever.
void fb_background(FbCanvas *c, FbColor color);

// Everything in the frame fades to this colour, between two view depths.
void fb_fog(FbCanvas *c, FbColor color, float start, float end);

// The frame in scene pixels. The height is always the scene's own, whatever --size says; the width
// follows the shape of the output. So a larger render is the same picture, sharper. Under --fit
// contain or cover, both are the scene's own.
float fb_width(const FbCanvas *c);
float fb_height(const FbCanvas *c);

typedef enum {
    FB_ORDER_DEPTH,   // the default: opaque things, then translucent ones from far to near
    FB_ORDER_CALLS,   // as called, with the depth test: a translucent thing hides later ones behind
    FB_ORDER_PAINTER, // as called, each over the last
} FbOrder;

void fb_order(FbCanvas *c, FbOrder order); // for the whole frame, or layer
