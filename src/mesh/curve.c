#include "mesh/curve.h"

#include <glib.h>

// Lengths are summed over this many stretches, as the speed has a kink at a cusp.
enum { STRETCHES = 16 };

static FbPoint velocity(const Curve *curve, float t)
{
    const FbPoint *p = curve->p;
    FbPoint middle = point_sub(p[2], p[1]);
    return point_times(point_between(point_between(point_sub(p[1], p[0]), middle, t),
                                     point_between(middle, point_sub(p[3], p[2]), t), t),
                       3);
}

FbPoint curve_direction(const Curve *curve, float t)
{
    const FbPoint *p = curve->p;
    if (curve->is_line)
        return point_sub(p[3], p[0]);
    FbPoint direction = velocity(curve, t);
    // It stands still where a control point lies on an end, and at a cusp.
    return point_length(direction) > 0 ? direction
                                       : velocity(curve, t < 0.5f ? t + 1e-3f : t - 1e-3f);
}

Curve curve_part(const Curve *curve, float from, float to)
{
    if (from == 0 && to == 1)
        return *curve;
    FbPoint start = curve_point(curve, from), end = curve_point(curve, to);
    float third = (to - from) / 3;
    return (Curve){ { start, point_add(start, point_times(velocity(curve, from), third)),
                      point_sub(end, point_times(velocity(curve, to), third)), end },
                    curve->is_line };
}

// Gauss-Legendre quadrature on three points.
static double length_between(const Curve *curve, double from, double to)
{
    double middle = (from + to) / 2, half = (to - from) / 2, offset = half * sqrt(0.6);
    return half / 9 *
           (5.0 * point_length(velocity(curve, (float)(middle - offset))) +
            8.0 * point_length(velocity(curve, (float)middle)) +
            5.0 * point_length(velocity(curve, (float)(middle + offset))));
}

static double stretch_length(const Curve *curve, int stretch)
{
    return length_between(curve, (double)stretch / STRETCHES, (stretch + 1.0) / STRETCHES);
}

double curve_length(const Curve *curve)
{
    if (curve->is_line)
        return point_distance(curve->p[0], curve->p[3]);
    double length = 0;
    for (int i = 0; i < STRETCHES; i++)
        length += stretch_length(curve, i);
    return length;
}

float curve_at_share(const Curve *curve, double share)
{
    if (curve->is_line || share <= 0 || share >= 1)
        return (float)CLAMP(share, 0, 1);
    double left = share * curve_length(curve);
    int stretch = 0;
    for (; stretch < STRETCHES - 1 && stretch_length(curve, stretch) < left; stretch++)
        left -= stretch_length(curve, stretch);
    double start = (double)stretch / STRETCHES, low = start, high = start + 1.0 / STRETCHES;
    for (int i = 0; i < 20; i++) {
        double middle = (low + high) / 2;
        *(length_between(curve, start, middle) < left ? &low : &high) = middle;
    }
    return (float)((low + high) / 2);
}

static void bound_point(FbPoint point, FbPoint *least, FbPoint *most)
{
    *least = (FbPoint){ MIN(least->x, point.x), MIN(least->y, point.y) };
    *most = (FbPoint){ MAX(most->x, point.x), MAX(most->y, point.y) };
}

// The two values of t, real or not a number, at which one coordinate turns back.
static void find_turns(double p0, double p1, double p2, double p3, double turns[2])
{
    double a = p3 - 3 * p2 + 3 * p1 - p0, b = p2 - 2 * p1 + p0, c = p1 - p0;
    double q = -(b + copysign(sqrt(b * b - a * c), b));
    turns[0] = q / a;
    turns[1] = c / q;
}

void curve_bound(const Curve *curve, FbPoint *least, FbPoint *most)
{
    const FbPoint *p = curve->p;
    bound_point(p[0], least, most);
    bound_point(p[3], least, most);
    if (curve->is_line)
        return;
    double turns[4];
    find_turns(p[0].x, p[1].x, p[2].x, p[3].x, turns);
    find_turns(p[0].y, p[1].y, p[2].y, p[3].y, turns + 2);
    for (int i = 0; i < 4; i++) {
        if (turns[i] > 0 && turns[i] < 1)
            bound_point(curve_point(curve, (float)turns[i]), least, most);
    }
}
