// ---- Shapes, vertex by vertex -------------------------------------------------------------------
// Each vertex takes the fill (or, in points and lines, the stroke), the normal and the texture
// coordinates that are current when it is given. Winding does not matter.

typedef enum {
    FB_POINTS,
    FB_LINES,
    FB_LINE_STRIP,
    FB_LINE_LOOP,
    FB_TRIANGLES,
    FB_TRIANGLE_STRIP,
    FB_TRIANGLE_FAN,
    FB_QUADS,
    FB_QUAD_STRIP,
    FB_POLYGON, // flat, convex or not; it may cross itself
} FbShape;

// How to fill an outline that crosses itself or has holes, as SVG's fill-rule. FB_NONZERO, the
// default, fills all that it winds around; FB_EVEN_ODD what it winds around an odd number of times.
typedef enum { FB_NONZERO, FB_EVEN_ODD } FbFillRule;

void fb_fill_rule(FbCanvas *c, FbFillRule rule);

void fb_begin(FbCanvas *c, FbShape shape);
void fb_normal(FbCanvas *c, FbVec3 normal);
void fb_uv(FbCanvas *c, float u, float v);
void fb_vertex(FbCanvas *c, FbVec3 position);
void fb_end(FbCanvas *c);

void fb_point(FbCanvas *c, FbVec3 position);
void fb_line(FbCanvas *c, FbVec3 from, FbVec3 to);
void fb_triangle(FbCanvas *c, FbVec3 first, FbVec3 second, FbVec3 third);

// ---- Flat shapes, at z = 0 ----------------------------------------------------------------------

void fb_rect(FbCanvas *c, float left, float bottom, float width, float height);
void fb_circle(FbCanvas *c, float x, float y, float radius);
void fb_ellipse(FbCanvas *c, float x, float y, float radius_x, float radius_y);
// Anticlockwise from +x. The fill is a slice of pie; the stroke follows the curve alone. A whole
// turn or more makes a circle.
void fb_arc(FbCanvas *c, float x, float y, float radius, double from_angle, double to_angle);
