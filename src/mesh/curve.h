// Arithmetic on points of the plane, and on one piece of a path: a line or a cubic Bézier curve.
#pragma once

#include "flipbook.h"

static inline FbPoint point_add(FbPoint a, FbPoint b)
{
    return (FbPoint){ a.x + b.x, a.y + b.y };
}

static inline FbPoint point_sub(FbPoint a, FbPoint b)
{
    return (FbPoint){ a.x - b.x, a.y - b.y };
}

static inline FbPoint point_times(FbPoint a, float factor)
{
    return (FbPoint){ a.x * factor, a.y * factor };
}

// Exact at both ends.
static inline FbPoint point_between(FbPoint from, FbPoint to, float amount)
{
    return amount == 1 ? to : point_add(from, point_times(point_sub(to, from), amount));
}

static inline bool point_equal(FbPoint a, FbPoint b)
{
    return a.x == b.x && a.y == b.y;
}

static inline float point_length(FbPoint a)
{
    return (float)sqrt((double)a.x * a.x + (double)a.y * a.y);
}

static inline float point_distance(FbPoint a, FbPoint b)
{
    return point_length(point_sub(a, b));
}

// The angle from one direction to another, from -pi to pi.
static inline double point_turn(FbPoint from, FbPoint to)
{
    return atan2((double)from.x * to.y - (double)from.y * to.x,
                 (double)from.x * to.x + (double)from.y * to.y);
}

// Where the x axis, the y axis and the origin go.
typedef struct {
    FbPoint x, y, origin;
} Affine;

static inline FbPoint affine_apply(const Affine *m, FbPoint p)
{
    return (FbPoint){ m->x.x * p.x + m->y.x * p.y + m->origin.x,
                      m->x.y * p.x + m->y.y * p.y + m->origin.y };
}

// Does `inner` first.
static inline Affine affine_multiply(const Affine *outer, const Affine *inner)
{
    Affine linear = { .x = outer->x, .y = outer->y };
    return (Affine){ affine_apply(&linear, inner->x), affine_apply(&linear, inner->y),
                     affine_apply(outer, inner->origin) };
}

static inline Affine affine_inverse(const Affine *m)
{
    float area = m->x.x * m->y.y - m->x.y * m->y.x;
    Affine inverse = { .x = { m->y.y / area, -m->x.y / area },
                       .y = { -m->y.x / area, m->x.x / area } };
    inverse.origin = affine_apply(&inverse, point_times(m->origin, -1));
    return inverse;
}

// A line has only the first and last of the points.
typedef struct {
    FbPoint p[4];
    bool is_line;
} Curve;

static inline FbPoint curve_point(const Curve *curve, float t)
{
    const FbPoint *p = curve->p;
    if (curve->is_line || t == 1)
        return point_between(p[0], p[3], t);
    // From the start, so that a level curve stays exactly level.
    float s = 1 - t;
    FbPoint first = point_times(point_sub(p[1], p[0]), 3 * s * s * t);
    FbPoint second = point_times(point_sub(p[2], p[0]), 3 * s * t * t);
    FbPoint last = point_times(point_sub(p[3], p[0]), t * t * t);
    return point_add(p[0], point_add(point_add(first, second), last));
}

// The way that it is heading, of any length. Zero only if the curve is a single point.
FbPoint curve_direction(const Curve *curve, float t);
// The same shape between two values of t.
Curve curve_part(const Curve *curve, float from, float to);
double curve_length(const Curve *curve);
// The t that lies at a share of the length.
float curve_at_share(const Curve *curve, double share);
// Widens the box between two corners to hold the curve.
void curve_bound(const Curve *curve, FbPoint *least, FbPoint *most);
