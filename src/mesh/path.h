// Flat figures of lines and cubic curves, and how they are built. Arcs and splines become cubics.
#pragma once

#include "base/array.h"
#include "mesh/curve.h"

typedef struct {
    Curve curve;
    bool is_first;  // of its piece
    bool is_closer; // the line, perhaps of no length, that closes its piece
} PathSegment;

// Starts as all zeros.
typedef struct {
    ARRAY(PathSegment) segments;
    FbPoint start, at; // of the piece that is being built
    bool has_point, is_in_piece;
} Path;

void path_clear(Path *path);
void path_free(Path *path);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Path, path_free)

// On an empty path, each of these starts at its own first point.
void path_move_to(Path *path, FbPoint to);
void path_line_to(Path *path, FbPoint to);
void path_quadratic_to(Path *path, FbPoint control, FbPoint to);
void path_cubic_to(Path *path, FbPoint first, FbPoint second, FbPoint to);
// Goes on from where the path is, wherever the curve itself starts.
void path_curve_to(Path *path, const Curve *curve);
void path_close(Path *path);

// A line to the start of an arc, and the arc: that of the unit circle, carried by `ellipse`.
void path_arc(Path *path, const Affine *ellipse, double from_angle, double sweep);
// As a canvas's arcTo().
void path_round_corner(Path *path, FbPoint corner, FbPoint toward, float radius);
// As SVG's A command; the rotation is in radians.
void path_arc_to(Path *path, FbPoint radii, double rotation, bool is_large, bool is_forward,
                 FbPoint to);

// Whole pieces. With positive sizes, the first two run from +x toward +y.
void path_add_rect(Path *path, FbBox box, float corner_radius);
void path_add_ellipse(Path *path, FbPoint center, FbPoint radii);
void path_add_spline(Path *path, const FbPoint *points, size_t count, bool closed);
// `other` may be `path` itself.
void path_add_path(Path *path, const Path *other, const Affine *matrix);

// False if some coordinate, from that segment on, has overflowed or is not a number.
bool path_is_finite(const Path *path, size_t first_segment);
