#include "mesh/flatten.h"

// Enough for a curve a million pixels across.
enum { MOST_STEPS = 4096 };

static void add_point(Contours *contours, const Flattening *how, FbPoint point, bool is_smooth)
{
    float y = point.y * how->scale;
    contours_add(contours, how->offset.x + point.x * how->scale,
                 how->offset.y + (how->flips_y ? -y : y), is_smooth);
}

// Wang's bound, from the second differences of the control points.
static int step_count(const FbPoint *p, float tolerance)
{
    FbPoint first = point_add(point_sub(p[0], p[1]), point_sub(p[2], p[1]));
    FbPoint second = point_add(point_sub(p[1], p[2]), point_sub(p[3], p[2]));
    float steps = sqrtf(0.75f * MAX(point_length(first), point_length(second)) / tolerance);
    return steps < MOST_STEPS ? (int)steps + 1 : MOST_STEPS;
}

static void add_inner_points(Contours *contours, const Flattening *how, const Curve *curve)
{
    static const float END_STEPS[] = { 1 / 16.0f, 1 / 4.0f };
    int steps = step_count(curve->p, how->tolerance / fabsf(how->scale));
    int ends = how->is_stroked ? G_N_ELEMENTS(END_STEPS) : 0;
    float step = 1 / (float)steps;
    for (int i = 0; i < ends; i++)
        add_point(contours, how, curve_point(curve, END_STEPS[i] * step), true);
    for (int i = 1; i < steps; i++)
        add_point(contours, how, curve_point(curve, (float)i * step), true);
    for (int i = ends - 1; i >= 0; i--)
        add_point(contours, how, curve_point(curve, 1 - END_STEPS[i] * step), true);
}

// A closed contour does not repeat its first point.
static void close_contour(Contours *contours)
{
    Contour *contour = array_last(&contours->contours);
    const ContourPoint *first = &contours->points.items[contour->first];
    const ContourPoint *last = array_last(&contours->points);
    if (contour->count > 1 && first->x == last->x && first->y == last->y) {
        contour->count--;
        contours->points.count--;
    }
    contours_close(contours);
}

void path_flatten(const Path *path, const Flattening *how, Contours *contours)
{
    array_each (segment, &path->segments) {
        const Curve *curve = &segment->curve;
        if (segment->is_first) {
            contours_begin(contours);
            add_point(contours, how, curve->p[0], false);
        }
        if (!curve->is_line)
            add_inner_points(contours, how, curve);
        if (segment->is_closer)
            close_contour(contours);
        else
            add_point(contours, how, curve->p[3], false);
    }
}

int contours_winding(const Contours *contours, FbPoint point)
{
    int winding = 0;
    array_each (contour, &contours->contours) {
        const ContourPoint *points = contours->points.items + contour->first;
        for (uint32_t i = 0; i < contour->count; i++) {
            ContourPoint a = points[i], b = points[(i + 1) % contour->count];
            if ((a.y <= point.y) != (b.y <= point.y) &&
                a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x)
                winding += b.y > a.y ? 1 : -1;
        }
    }
    return winding;
}
