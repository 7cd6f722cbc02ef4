#include "mesh/path.h"

// A cubic strays from this much of a circle by four millionths of the radius.
constexpr double LONGEST_ARC = G_PI / 4;

void path_clear(Path *path)
{
    path->segments.count = 0;
    path->has_point = path->is_in_piece = false;
}

void path_free(Path *path)
{
    array_free(&path->segments);
    path_clear(path);
}

void path_move_to(Path *path, FbPoint to)
{
    path->start = path->at = to;
    path->has_point = true;
    path->is_in_piece = false;
}

static void ensure_point(Path *path, FbPoint point)
{
    if (!path->has_point)
        path_move_to(path, point);
}

void path_curve_to(Path *path, const Curve *curve)
{
    ensure_point(path, curve->p[0]);
    array_push(&path->segments, (PathSegment){ *curve, .is_first = !path->is_in_piece });
    array_last(&path->segments)->curve.p[0] = path->at;
    path->at = curve->p[3];
    path->is_in_piece = true;
}

void path_line_to(Path *path, FbPoint to)
{
    if (path->has_point)
        path_curve_to(path, &(Curve){ { path->at, path->at, to, to }, .is_line = true });
    else
        path_move_to(path, to);
}

void path_cubic_to(Path *path, FbPoint first, FbPoint second, FbPoint to)
{
    path_curve_to(path, &(Curve){ .p = { first, first, second, to } });
}

void path_quadratic_to(Path *path, FbPoint control, FbPoint to)
{
    ensure_point(path, control);
    path_cubic_to(path, point_between(path->at, control, 2 / 3.0f),
                  point_between(to, control, 2 / 3.0f), to);
}

void path_close(Path *path)
{
    if (!path->has_point)
        return;
    bool was_just_closed = !path->is_in_piece && path->segments.count > 0 &&
                           array_last(&path->segments)->is_closer &&
                           point_equal(array_last(&path->segments)->curve.p[3], path->at);
    if (was_just_closed)
        return;
    path_line_to(path, path->start);
    array_last(&path->segments)->is_closer = true;
    path->is_in_piece = false;
}

// ---- Arcs ----

// A point of the ellipse, moved along its tangent.
static FbPoint arc_point(const Affine *ellipse, double angle, double along)
{
    double x = cos(angle) - along * sin(angle), y = sin(angle) + along * cos(angle);
    return (FbPoint){ (float)(ellipse->x.x * x + ellipse->y.x * y + ellipse->origin.x),
                      (float)(ellipse->x.y * x + ellipse->y.y * y + ellipse->origin.y) };
}

// Goes on from where the path is, and ends exactly at `end`. The centre of the ellipse is not used:
// that of a nearly straight arc is too far away for a float.
static void continue_arc(Path *path, Affine ellipse, double from_angle, double sweep, FbPoint end)
{
    int steps = (int)fmax(1, ceil(fabs(sweep) / LONGEST_ARC - 1e-6));
    double step = sweep / steps, handle = 4.0 / 3 * tan(step / 4);
    FbPoint start = path->at;
    ellipse.origin = (FbPoint){ 0, 0 };
    for (int i = 0; i < steps; i++) {
        double angle = from_angle + i * step, half = (i + 1) * step / 2;
        FbPoint leaving = arc_point(&ellipse, angle + G_PI / 2, 0);
        FbPoint arriving = arc_point(&ellipse, angle + step + G_PI / 2, 0);
        FbPoint chord = point_times(arc_point(&ellipse, from_angle + half + G_PI / 2, 0),
                                    (float)(2 * sin(half)));
        FbPoint to = i == steps - 1 ? end : point_add(start, chord);
        path_cubic_to(path, point_add(path->at, point_times(leaving, (float)handle)),
                      point_sub(to, point_times(arriving, (float)handle)), to);
    }
}

// A line of next to no length would have a direction of its own, and so spoil a stroke's joins.
static bool is_rounding_apart(FbPoint a, FbPoint b, float size)
{
    return point_distance(a, b) <= 1e-6f * (point_length(a) + size);
}

void path_arc(Path *path, const Affine *ellipse, double from_angle, double sweep)
{
    float size = point_length(ellipse->x) + point_length(ellipse->y);
    FbPoint start = arc_point(ellipse, from_angle, 0);
    if (!path->has_point || !is_rounding_apart(path->at, start, size))
        path_line_to(path, start);
    sweep = CLAMP(sweep, -2 * G_PI, 2 * G_PI);
    FbPoint end = arc_point(ellipse, from_angle + sweep, 0);
    if (sweep != 0)
        continue_arc(path, *ellipse, from_angle, sweep,
                     is_rounding_apart(path->start, end, size) ? path->start : end);
}

void path_round_corner(Path *path, FbPoint corner, FbPoint toward, float radius)
{
    ensure_point(path, corner);
    FbPoint in = point_sub(corner, path->at), out = point_sub(toward, corner);
    double turn = point_turn(in, out);
    if (radius == 0 || fabs(sin(turn)) < 1e-6) {
        path_line_to(path, corner);
        return;
    }
    float cut = (float)(radius * tan(fabs(turn) / 2));
    FbPoint start = point_sub(corner, point_times(in, cut / point_length(in)));
    if (!is_rounding_apart(path->at, start, radius))
        path_line_to(path, start);
    continue_arc(path, (Affine){ .x = { radius, 0 }, .y = { 0, radius } },
                 atan2((double)in.y, in.x) - copysign(G_PI / 2, turn), turn,
                 point_add(corner, point_times(out, cut / point_length(out))));
}

// Works where the ellipse is the unit circle; see SVG 1.1, appendix F.6.
void path_arc_to(Path *path, FbPoint radii, double rotation, bool is_large, bool is_forward,
                 FbPoint to)
{
    if (point_equal(path->at, to))
        return;
    double rx = fabsf(radii.x), ry = fabsf(radii.y), c = cos(rotation), s = sin(rotation);
    double dx = (double)to.x - path->at.x, dy = (double)to.y - path->at.y;
    if (rx == 0 || ry == 0) {
        path_line_to(path, to);
        return;
    }
    double chord_x = (c * dx + s * dy) / rx, chord_y = (c * dy - s * dx) / ry;
    double half_chord = hypot(chord_x, chord_y) / 2, growth = fmax(half_chord, 1);
    double sweep = 2 * asin(fmin(half_chord, 1));
    sweep = (is_large ? 2 * G_PI - sweep : sweep) * (is_forward ? 1 : -1);
    rx *= growth;
    ry *= growth;
    Affine ellipse = { .x = { (float)(c * rx), (float)(s * rx) },
                       .y = { (float)(-s * ry), (float)(c * ry) } };
    continue_arc(path, ellipse, atan2(chord_y, chord_x) - copysign(G_PI / 2, sweep) - sweep / 2,
                 sweep, to);
}

// ---- Whole pieces ----

void path_add_rect(Path *path, FbBox box, float corner_radius)
{
    float radius = MIN(corner_radius, MIN(fabsf(box.width), fabsf(box.height)) / 2);
    float right = box.x + box.width, top = box.y + box.height;
    const FbPoint corners[] = {
        { box.x, box.y }, { right, box.y }, { right, top }, { box.x, top }
    };
    FbPoint start = { box.x + copysignf(radius, box.width), box.y };
    path_move_to(path, start);
    for (int i = 1; i <= (radius > 0 ? 4 : 3); i++)
        path_round_corner(path, corners[i % 4], corners[(i + 1) % 4], radius);
    if (radius > 0)
        path->at = array_last(&path->segments)->curve.p[3] = start;
    path_close(path);
}

void path_add_ellipse(Path *path, FbPoint center, FbPoint radii)
{
    path_move_to(path, (FbPoint){ center.x + radii.x, center.y });
    continue_arc(path, (Affine){ .x = { radii.x, 0 }, .y = { 0, radii.y } }, 0, 2 * G_PI, path->at);
    path_close(path);
}

// The control point on the way from `at` to `next`, with knots spaced by the root of the distance
// (Yuksel, Schaefer and Keyser, 2011). At an open end, `before` is `at`.
static FbPoint spline_control(FbPoint before, FbPoint at, FbPoint next)
{
    FbPoint in = point_sub(at, before), out = point_sub(next, at);
    float a = sqrtf(point_length(in)), b = sqrtf(point_length(out));
    FbPoint tangent =
        a == 0 ? out
               : point_add(point_times(in, b * b / (a * (a + b))), point_times(out, a / (a + b)));
    return point_add(at, point_times(tangent, 1 / 3.0f));
}

void path_add_spline(Path *path, const FbPoint *points, size_t count, bool closed)
{
    if (count == 0)
        return;
    g_autofree FbPoint *distinct = g_new(FbPoint, count);
    size_t n = 0;
    for (size_t i = 0; i < count; i++) {
        if (n == 0 || !point_equal(points[i], distinct[n - 1]))
            distinct[n++] = points[i];
    }
    n -= closed && n > 1 && point_equal(distinct[0], distinct[n - 1]);
    path_move_to(path, distinct[0]);
    for (size_t i = 0; n > 1 && i < n - !closed; i++) {
        FbPoint from = distinct[i], to = distinct[(i + 1) % n];
        FbPoint before = closed || i > 0 ? distinct[(i + n - 1) % n] : from;
        FbPoint after = closed || i + 2 < n ? distinct[(i + 2) % n] : to;
        path_cubic_to(path, spline_control(before, from, to), spline_control(after, to, from), to);
    }
    if (closed)
        path_close(path);
}

void path_add_path(Path *path, const Path *other, const Affine *matrix)
{
    Path source = *other;
    for (size_t i = 0; i < source.segments.count; i++) {
        PathSegment segment = other->segments.items[i];
        for (int k = 0; k < 4; k++)
            segment.curve.p[k] = affine_apply(matrix, segment.curve.p[k]);
        array_push(&path->segments, segment);
    }
    if (source.has_point) {
        path_move_to(path, affine_apply(matrix, source.start));
        path->at = affine_apply(matrix, source.at);
        path->is_in_piece = source.is_in_piece;
    }
}

bool path_is_finite(const Path *path, size_t first_segment)
{
    float sum = path->has_point ? 0 * path->at.x + 0 * path->at.y : 0;
    for (size_t i = first_segment; i < path->segments.count; i++) {
        for (int k = 0; k < 4; k++) {
            FbPoint point = path->segments.items[i].curve.p[k];
            sum += 0 * point.x + 0 * point.y;
        }
    }
    return sum == 0;
}
