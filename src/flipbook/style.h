// ---- Style --------------------------------------------------------------------------------------
// Surfaces use the fill colour, and lines and points the stroke colour. Both start as white.
// After fb_stroke, surfaces also get outlines.

void fb_fill(FbCanvas *c, FbColor color);
void fb_no_fill(FbCanvas *c);
void fb_stroke(FbCanvas *c, FbColor color);
void fb_no_stroke(FbCanvas *c);
// In scene pixels, at any distance and under any matrix; default 1. Strokes are never lit.
void fb_stroke_width(FbCanvas *c, float width);

// The first of each is the default. Edges of solids are always round.
typedef enum { FB_JOIN_MITER, FB_JOIN_ROUND, FB_JOIN_BEVEL } FbJoin; // a long miter is bevelled
typedef enum { FB_CAP_ROUND, FB_CAP_SQUARE, FB_CAP_BUTT } FbCap;     // also the shape of a point
typedef enum { FB_BLEND_OVER, FB_BLEND_ADD } FbBlend;

void fb_stroke_join(FbCanvas *c, FbJoin join);
void fb_stroke_cap(FbCanvas *c, FbCap cap);
void fb_blend(FbCanvas *c, FbBlend blend);

// The number that --pass id shows for what is drawn from now on; default 0, as for the background.
void fb_id(FbCanvas *c, uint32_t id);
