// ---- Paths --------------------------------------------------------------------------------------
// A path is a flat figure of lines and curves, in one or more pieces, like a canvas's Path2D:
//
//     FbPath leaf = fb_path_new();
//     fb_move_to(leaf, 0, 0);
//     fb_quadratic_to(leaf, 90, 10, 100, 100);
//     fb_quadratic_to(leaf, 10, 90, 0, 0);
//     fb_close(leaf);
//     fb_path(c, leaf);
//
// One made in `setup` lasts for the run, and cannot be changed afterwards. One made in `draw` lasts
// for that frame. Angles run from +x toward +y.

typedef struct {
    uint32_t id, frame;
} FbPath;

typedef struct {
    float x, y;
} FbPoint;

// (x, y) is the corner where both are least: the bottom left, or the top left if y points down.
typedef struct {
    float x, y, width, height;
} FbBox;

FbPath fb_path_new();
FbPath fb_path_from_svg(const char *data); // the `d` of an SVG <path>, as it stands

// fb_move_to starts a new piece. So does any of the others on an empty path, at its first point.
void fb_move_to(FbPath path, float x, float y);
void fb_line_to(FbPath path, float x, float y);
void fb_quadratic_to(FbPath path, float control_x, float control_y, float x, float y);
void fb_bezier_to(FbPath path, float x1, float y1, float x2, float y2, float x, float y);
// Heads for a corner, and rounds it off toward (x, y), as a canvas's arcTo().
void fb_arc_to(FbPath path, float corner_x, float corner_y, float x, float y, float radius);
// A line to the start of an arc about (x, y), then the arc. It runs backward if `to_angle` is less.
void fb_arc_around(FbPath path, float x, float y, float radius, double from_angle, double to_angle);
void fb_close(FbPath path);

// Each of these adds a whole piece.
void fb_add_rect(FbPath path, float x, float y, float width, float height, float corner_radius);
void fb_add_ellipse(FbPath path, float x, float y, float radius_x, float radius_y);
void fb_add_polygon(FbPath path, const FbPoint *points, int count, bool closed);
// A smooth curve through every one of the points: centripetal Catmull-Rom, which makes no loops.
void fb_add_spline(FbPath path, const FbPoint *points, int count, bool closed);
// All the pieces of another path: scaled, turned, and then moved to (x, y).
void fb_add_path(FbPath path, FbPath other, float x, float y, float angle, float scale_x,
                 float scale_y);

// All of these draw at z = 0, in the fill and the stroke. An open piece is filled as if it were
// closed, so call fb_no_fill for a bare curve. Under FB_EVEN_ODD any piece within another is a
// hole; under FB_NONZERO it must also run the other way round.
void fb_path(FbCanvas *c, FbPath path);
void fb_svg_path(FbCanvas *c, const char *data);
// A radius that is too large for the sides gives round ends.
void fb_rounded_rect(FbCanvas *c, float x, float y, float width, float height, float radius);
// Like fb_line, this is drawn in the stroke colour and never filled.
void fb_bezier(FbCanvas *c, FbPoint from, FbPoint control1, FbPoint control2, FbPoint to);

// Hides what is drawn from now on outside the path. fb_push saves the clip and fb_pop restores it.
// A second clip narrows the first.
void fb_clip(FbCanvas *c, FbPath path);
void fb_clip_rect(FbCanvas *c, float x, float y, float width, float height);

// ---- Measuring paths ----
// A `share` is a fraction of the path's length, from 0 to 1 along all its pieces in turn. Outside
// that range it wraps around a path of one closed piece; on any other, fb_path_at goes straight on.

typedef struct {
    float x, y, angle; // the angle is the way that the path is heading
} FbPathPoint;

float fb_path_length(FbPath path);
FbPathPoint fb_path_at(FbPath path, float share);
// The part between two shares. For a line that draws itself: fb_path_trim(path, 0, t.phase).
FbPath fb_path_trim(FbPath path, float from_share, float to_share);
FbBox fb_path_bounds(FbPath path);
bool fb_path_contains(FbPath path, float x, float y, FbFillRule rule);

// ---- Dashes, and widths that scale ----

// Dashes every stroke but those of solids and meshes. Raising `offset` moves the dashes back
// toward the start. A dash of length 0 with round caps is a dot. Lengths are in the width's units.
void fb_dash(FbCanvas *c, float dash, float gap, float offset);
// Dash, gap, dash, gap and so on, as a canvas's setLineDash().
void fb_dash_pattern(FbCanvas *c, const float *lengths, int count, float offset);
void fb_no_dash(FbCanvas *c);

// When on, strokes are measured in the current axes, as on a canvas: widths and dashes grow,
// stretch and recede with the matrix. By default it is off, and they are in scene pixels.
// Solids, meshes and lines that leave z = 0 have one width all over: the width at the origin.
void fb_stroke_scaling(FbCanvas *c, bool on);
