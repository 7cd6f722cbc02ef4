#include "mesh/dash.h"

#include "base/error.h"

typedef struct {
    const DashPattern *pattern;
    Dashes *dashes;
    double period;
    int index;   // into the pattern: even in a dash, odd in a gap
    double left; // of that dash or gap
    bool is_drawing;
    size_t dash_count;
} Walker;

// The part of a step that lies in front of the camera.
typedef struct {
    uint32_t index;
    DashedPoint from, to;
    double start, end; // as shares of the whole step
    double length;
} Step;

static void next_length(Walker *walker)
{
    walker->index = (walker->index + 1) % walker->pattern->count;
    walker->left = walker->pattern->lengths[walker->index];
}

static void skip(Walker *walker, double distance)
{
    distance -= walker->period * floor(distance / walker->period);
    while (distance > 0 && distance >= walker->left) {
        distance -= walker->left;
        next_length(walker);
    }
    walker->left -= distance;
    walker->is_drawing = false;
}

static void add_stop(Walker *walker, const Step *step, double distance)
{
    // Under perspective, equal shares of the measured length are not equal shares of the step.
    double share = distance / step->length, near = share * step->from.w;
    double along = near / (near + (1 - share) * step->to.w);
    array_push(&walker->dashes->stops,
               (DashStop){ step->index, (float)(step->start + along * (step->end - step->start)),
                           !walker->is_drawing });
    walker->dash_count += !walker->is_drawing;
    walker->is_drawing = true;
}

static void walk(Walker *walker, const Step *step, double from, double to)
{
    for (double at = from; at < to;) {
        bool is_dash = walker->index % 2 == 0, ends_here = walker->left <= to - at;
        if (is_dash && !walker->is_drawing)
            add_stop(walker, step, at);
        walker->left -= to - at;
        at = ends_here ? to + walker->left : to;
        if (is_dash)
            add_stop(walker, step, at);
        if (ends_here) {
            walker->is_drawing = false;
            next_length(walker);
        }
    }
}

static DashedPoint point_along(DashedPoint a, DashedPoint b, double t)
{
    return (DashedPoint){ a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t,
                          a.w + (b.w - a.w) * t };
}

// Narrows a range of shares to where a coordinate is within `reach` of 0.
static void narrow(double from, double to, double reach, double *first, double *last)
{
    if (from == to) {
        *last = fabs(from) <= reach ? *last : 0;
        return;
    }
    double a = (-reach - from) / (to - from), b = (reach - from) / (to - from);
    *first = MAX(*first, MIN(a, b));
    *last = MIN(*last, MAX(a, b));
}

static bool dash_step(Walker *walker, const DashedLine *line, uint32_t index)
{
    DashedPoint a = line->points[index], b = line->points[(index + 1) % line->count];
    if (a.w < line->least_w)
        walker->is_drawing = false;
    if (MAX(a.w, b.w) < line->least_w)
        return true;
    double crossing = (line->least_w - a.w) / (b.w - a.w);
    Step step = { index, .start = a.w < line->least_w ? crossing : 0,
                  .end = b.w < line->least_w ? crossing : 1 };
    step.from = point_along(a, b, step.start);
    step.to = point_along(a, b, step.end);
    double x0 = step.from.x / step.from.w, y0 = step.from.y / step.from.w;
    double x1 = step.to.x / step.to.w, y1 = step.to.y / step.to.w, first = 0, last = 1;
    step.length = hypot(hypot(x1 - x0, y1 - y0), step.to.z / step.to.w - step.from.z / step.from.w);
    if (line->least_w > 0) {
        narrow(x0, x1, line->reach, &first, &last);
        narrow(y0, y1, line->reach, &first, &last);
    }
    if (first >= last)
        first = last = 0;
    double periods = (last - first) * step.length / walker->period;
    if (!((double)walker->dash_count + periods * walker->pattern->count / 2 <= MAX_DASHES))
        return fail("the line would have more than the limit of %d dashes", MAX_DASHES);
    if (first > 0)
        skip(walker, first * step.length);
    walk(walker, &step, first * step.length, last * step.length);
    if (last < 1)
        skip(walker, (1 - last) * step.length);
    return true;
}

// A dash that runs through the start of a closed line is one dash, with a join there.
static void join_ends(Dashes *dashes)
{
    size_t second = 1;
    while (second < dashes->stops.count && !dashes->stops.items[second].starts_dash)
        second++;
    dashes->is_unbroken = second == dashes->stops.count;
    for (size_t i = 1; !dashes->is_unbroken && i < second; i++)
        array_push(&dashes->stops, dashes->stops.items[i]);
    dashes->stops.count -= second;
    memmove(dashes->stops.items, dashes->stops.items + second, array_bytes(&dashes->stops));
}

bool dash_line(const DashedLine *line, const DashPattern *pattern, Dashes *dashes)
{
    Walker walker = { pattern, dashes, .left = pattern->lengths[0] };
    for (int i = 0; i < pattern->count; i++)
        walker.period += pattern->lengths[i];
    skip(&walker, pattern->offset);
    dashes->stops.count = 0;
    dashes->is_unbroken = false;
    for (uint32_t i = 0; i + !line->is_closed < line->count; i++) {
        if (!dash_step(&walker, line, i))
            return false;
    }
    if (!line->is_closed || dashes->stops.count == 0)
        return true;
    const DashStop *first = dashes->stops.items, *last = array_last(&dashes->stops);
    if (first->step == 0 && first->along == 0 && last->step + 1 == line->count && last->along == 1)
        join_ends(dashes);
    return true;
}
