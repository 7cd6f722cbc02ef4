#include "raster/trace.h"

constexpr float STRAIGHT_ENOUGH = 0.06f; // pixels
constexpr float DEPTH_ENOUGH = 0.25f;    // the same, toward the eye
constexpr float SAME_PLACE = 0.01f;

typedef struct {
    const Stroke *stroke;
    Builder *builder;
    const Projection *projection;
    float reach_x, reach_y; // from the frame's centre to where no part of the stroke could show
    void (*take)(void *context, bool is_closed);
    void *context;
} Trace;

static bool same_place(const StrokeVertex *a, const StrokeVertex *b)
{
    return fabsf(a->at.x - b->at.x) + fabsf(a->at.y - b->at.y) < SAME_PLACE;
}

static inline void add_point(const Trace *trace, StrokeVertex vertex)
{
    vertex.at = projection_to_screen(trace->projection, vertex.at);
    Builder *builder = trace->builder;
    if (builder->projected.count == 0 || !same_place(array_last(&builder->projected), &vertex))
        array_push(&builder->projected, vertex);
}

// Whether the points between two others lie on the straight line that joins them.
static bool is_straight(const Projection *projection, const StrokeVertex *from,
                        const StrokeVertex *to)
{
    float dx = to->at.x - from->at.x, dy = to->at.y - from->at.y, squared = dx * dx + dy * dy;
    float last = 0;
    for (const StrokeVertex *point = from + 1; point < to; point++) {
        float x = point->at.x - from->at.x, y = point->at.y - from->at.y;
        float along = x * dx + y * dy, across = x * dy - y * dx;
        if (across * across > STRAIGHT_ENOUGH * STRAIGHT_ENOUGH * squared || along <= last ||
            along >= squared || !color_equal(point->color, from->color))
            return false;
        // It must keep its depth too, or an outline could sink into its own surface.
        float depth_error =
            (fb_lerp(from->at.z, to->at.z, along / squared) - point->at.z) * projection->focal;
        if (fabsf(depth_error) > DEPTH_ENOUGH * projection_divisor(projection, point->at.z))
            return false;
        last = along;
    }
    return color_equal(to->color, from->color) && !same_place(from, to);
}

// A curve given in finer steps than the screen can show needs no triangles for them. The stretches
// are halves of halves, so a rounding that tips one decision cannot shift all those after it.
static void drop_needless_points(const Trace *trace)
{
    enum { LONGEST_STRETCH = 8 };
    StrokeVertex *points = trace->builder->projected.items;
    size_t count = trace->builder->projected.count, kept = 0, at = 0;
    while (at + 1 < count) {
        size_t stretch = 1;
        while (stretch < LONGEST_STRETCH && at % (2 * stretch) == 0 && at + 2 * stretch < count &&
               is_straight(trace->projection, &points[at], &points[at + 2 * stretch]))
            stretch *= 2;
        points[kept++] = points[at];
        at += stretch;
    }
    points[kept++] = points[at];
    trace->builder->projected.count = kept;
}

static bool touches_rows(const Trace *trace)
{
    const Builder *builder = trace->builder;
    float margin = trace->reach_y - trace->projection->center_y;
    bool reaches_down = false, reaches_up = false;
    array_each (point, &builder->projected) {
        reaches_down |= point->at.y + margin >= (float)builder->stream.top;
        reaches_up |= point->at.y - margin <= (float)builder->stream.bottom;
    }
    return reaches_down && reaches_up;
}

static void flush(const Trace *trace, bool is_closed)
{
    Builder *builder = trace->builder;
    if (!touches_rows(trace))
        builder->projected.count = 0;
    while (is_closed && builder->projected.count > 1 &&
           same_place(builder->projected.items, array_last(&builder->projected)))
        builder->projected.count--;
    // The slightest turn shows in a wide stroke's caps and joins.
    if (builder->projected.count > 2 && trace->stroke->style.half_width < 1.5f)
        drop_needless_points(trace);
    builder->stroke_points.count = 0;
    array_each (point, &builder->projected)
        array_push(&builder->stroke_points,
                   (ContourPoint){ point->at.x, point->at.y, point->is_smooth });
    if (builder->projected.count > 0)
        trace->take(trace->context, is_closed && builder->projected.count > 1);
    builder->projected.count = 0;
}

enum { BOUNDS = 5 };

// How far inside the near plane, and each side of what may be seen, a point lies.
static inline void find_insets(const Trace *trace, FbVec3 view, double insets[BOUNDS])
{
    const Projection *projection = trace->projection;
    double divisor = projection_divisor(projection, -view.z);
    double x = (double)view.x * projection->focal, y = (double)view.y * projection->focal;
    insets[0] = -view.z - (double)projection->nearest;
    insets[1] = trace->reach_x * divisor - x;
    insets[2] = trace->reach_x * divisor + x;
    insets[3] = trace->reach_y * divisor - y;
    insets[4] = trace->reach_y * divisor + y;
}

static inline bool is_inside(const Trace *trace, FbVec3 view)
{
    double insets[BOUNDS];
    find_insets(trace, view, insets);
    for (int i = 0; i < BOUNDS; i++) {
        if (!(insets[i] >= 0))
            return false;
    }
    return true;
}

static StrokeVertex between(const Trace *trace, const StrokeVertex *from, const StrokeVertex *to,
                            double amount)
{
    FbVec3 a = from->at, b = to->at;
    FbVec3 at = { (float)(a.x + amount * ((double)b.x - a.x)),
                  (float)(a.y + amount * ((double)b.y - a.y)),
                  (float)MIN(a.z + amount * ((double)b.z - a.z), -trace->projection->nearest) };
    return (StrokeVertex){ at, fb_mix(from->color, to->color, (float)amount), false };
}

// Liang and Barsky's clipping, for a segment with an end outside.
static void add_cut_segment(const Trace *trace, const StrokeVertex *from, const StrokeVertex *to)
{
    double before[BOUNDS], after[BOUNDS], enters = 0, leaves = 1;
    bool starts_inside = is_inside(trace, from->at), ends_inside = is_inside(trace, to->at);
    find_insets(trace, from->at, before);
    find_insets(trace, to->at, after);
    for (int i = 0; i < BOUNDS; i++) {
        if (before[i] < 0 && after[i] < 0)
            return;
        if (before[i] < 0)
            enters = MAX(enters, before[i] / (before[i] - after[i]));
        if (after[i] < 0)
            leaves = MIN(leaves, before[i] / (before[i] - after[i]));
    }
    if (enters > leaves)
        return;
    if (!starts_inside)
        add_point(trace, between(trace, from, to, enters));
    add_point(trace, ends_inside ? *to : between(trace, from, to, leaves));
    if (!ends_inside)
        flush(trace, false);
}

void trace_polyline(const Stroke *stroke, bool is_closed,
                    void (*take)(void *context, bool is_closed), void *context)
{
    Builder *builder = stroke->builder;
    const Projection *projection = &builder->view->projection;
    float margin = stroke->style.half_width * MAX(stroke->style.miter_limit, 2) + 16;
    const Trace trace = {
        stroke, builder, projection, projection->center_x + margin, projection->center_y + margin,
        take,   context
    };
    builder->polyline_rests = stroke_rests_on_plane(stroke);
    const StrokeVertex *points = builder->polyline.items;
    size_t count = builder->polyline.count, start = 0;
    // A loop that is cut starts outside, so that it has no ends where it is seen.
    while (is_closed && start < count && is_inside(&trace, points[start].at))
        start++;
    bool stays_closed = is_closed && start == count, was_inside = true;
    const StrokeVertex *last = nullptr;
    for (size_t i = 0; i < count + (is_closed && !stays_closed); i++) {
        const StrokeVertex *point = &points[start + i < count ? start + i : (start + i) % count];
        bool lies_inside = stays_closed || is_inside(&trace, point->at);
        if (lies_inside && was_inside)
            add_point(&trace, *point);
        else if (last)
            add_cut_segment(&trace, last, point);
        was_inside = lies_inside;
        last = point;
    }
    flush(&trace, stays_closed);
}
