#include "mesh/stroker.h"

#include <cglm/struct.h>

typedef struct {
    const StrokeStyle *style;
    const ContourPoint *points;
    StrokeSections *sections;
    uint32_t point;
} Stroker;

typedef struct {
    vec2s direction;
    float length;
} Segment;

static const vec2s CENTER = { { 0, 0 } };

// A quarter turn, toward side 0.
static vec2s across(vec2s direction)
{
    return (vec2s){ { -direction.y, direction.x } };
}

static vec2s combine(vec2s a, float of_a, vec2s b, float of_b)
{
    return (vec2s){ { a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b } };
}

// The offsets are from the current point, in half widths. `first` goes to side `first_side`.
static void add_section(const Stroker *stroker, int first_side, vec2s first, vec2s second)
{
    const ContourPoint *at = &stroker->points[stroker->point];
    float scale = stroker->style->half_width;
    StrokeSection section = { .point = stroker->point };
    section.side[first_side].x = at->x + scale * first.x;
    section.side[first_side].y = at->y + scale * first.y;
    section.side[!first_side].x = at->x + scale * second.x;
    section.side[!first_side].y = at->y + scale * second.y;
    array_push(stroker->sections, section);
}

static int steps_for(const StrokeStyle *style, float angle)
{
    // A chord over an angle a strays from its arc by about radius x a^2 / 8.
    float steps = ceilf(fabsf(angle) * sqrtf(style->half_width / (8 * style->tolerance)));
    return (int)fb_clamp(steps, 1, 1024);
}

// Sweeps one side round from `from`, without the arc's two ends, while the other stays at `hub`.
static void add_arc(const Stroker *stroker, int side, vec2s from, float angle, vec2s hub)
{
    int steps = steps_for(stroker->style, angle);
    float cosine = cosf(angle / (float)steps), sine = sinf(angle / (float)steps);
    for (int step = 1; step < steps; step++) {
        from = combine(from, cosine, across(from), sine);
        add_section(stroker, side, from, hub);
    }
}

// `outward` is -1 at the line's start and 1 at its end.
static void add_cap(const Stroker *stroker, vec2s direction, float outward)
{
    FbCap cap = stroker->style->cap;
    int steps = cap == FB_CAP_ROUND ? steps_for(stroker->style, FB_PI / 2) : 0;
    for (int step = 0; step <= steps; step++) {
        float angle =
            steps ? FB_PI / 2 * (float)(outward > 0 ? step : steps - step) / (float)steps : 0;
        float along = outward * (cap == FB_CAP_SQUARE ? 1 : sinf(angle)),
              aside = MAX(cosf(angle), 0);
        add_section(stroker, 0, combine(direction, along, across(direction), aside),
                    combine(direction, along, across(direction), -aside));
    }
}

// Where the segments are too short to hide it, a round join shows on its inner side too. The fan
// runs backward, so that it winds the same way as the rest.
static void add_inner_fan(const Stroker *stroker, int inner, vec2s first, vec2s last, float angle)
{
    add_section(stroker, inner, CENTER, CENTER);
    add_section(stroker, inner, last, CENTER);
    add_arc(stroker, inner, last, -angle, CENTER);
    add_section(stroker, inner, first, CENTER);
    add_section(stroker, inner, CENTER, CENTER);
}

static void add_join(const Stroker *stroker, Segment before, Segment after)
{
    const StrokeStyle *style = stroker->style;
    vec2s in = before.direction, out = after.direction;
    float cosine = glms_vec2_dot(in, out), sine = glms_vec2_cross(in, out);
    int outer = sine > 0;
    float sign = outer ? -1 : 1;
    float miter_squared = 2 / MAX(1 + cosine, 1e-6f); // in half widths
    vec2s miter = glms_vec2_scale(across(glms_vec2_add(in, out)), sign * miter_squared / 2);
    vec2s first = glms_vec2_scale(across(in), sign), last = glms_vec2_scale(across(out), sign);

    FbJoin join = stroker->points[stroker->point].is_smooth ? FB_JOIN_ROUND : style->join;
    bool is_slight =
        (miter_squared - 1) * style->half_width < 2 * style->tolerance && cosine > 0.5f;
    bool is_mitred = is_slight || (join == FB_JOIN_MITER &&
                                   miter_squared <= style->miter_limit * style->miter_limit);
    // The inner sides meet at a corner if both segments reach that far. Otherwise each keeps its
    // square end, and the join turns about the point itself.
    float setback = style->half_width * sqrtf(MAX(miter_squared - 1, 0));
    float shortest = MIN(before.length, after.length);
    bool has_corner = cosine > -0.999f && setback <= MAX(shortest / 2, style->tolerance);
    vec2s hub = has_corner ? glms_vec2_negate(miter) : CENTER;
    if (has_corner && is_mitred) {
        add_section(stroker, outer, miter, hub);
        return;
    }
    if (style->miter_limit == NO_JOINS) {
        add_section(stroker, outer, first, glms_vec2_negate(first));
        add_section(stroker, outer, last, glms_vec2_negate(last));
        return;
    }
    if (!has_corner)
        add_section(stroker, outer, first, glms_vec2_negate(first));
    add_section(stroker, outer, first, hub);
    float angle = -sign * atan2f(fabsf(sine), cosine);
    if (is_mitred)
        add_section(stroker, outer, miter, hub);
    else if (join == FB_JOIN_ROUND)
        add_arc(stroker, outer, first, angle, hub);
    add_section(stroker, outer, last, hub);
    if (has_corner)
        return;
    if (join == FB_JOIN_ROUND && shortest < style->half_width) {
        add_inner_fan(stroker, !outer, glms_vec2_negate(first), glms_vec2_negate(last), angle);
        add_section(stroker, outer, last, hub);
    }
    add_section(stroker, outer, last, glms_vec2_negate(last));
}

static Segment segment_between(const ContourPoint *from, const ContourPoint *to)
{
    FbVec3 offset = { to->x - from->x, to->y - from->y, 0 };
    float length = fb_length(offset);
    return (Segment){ { { offset.x / length, offset.y / length } }, length };
}

void stroker_sections(const StrokeStyle *style, const ContourPoint *points, size_t count,
                      bool is_closed, StrokeSections *sections)
{
    Stroker stroker = { style, points, sections, 0 };
    sections->count = 0;
    is_closed = is_closed && count > 1;
    Segment segment =
        count > 1 ? segment_between(points, points + 1) : (Segment){ { { 1, 0 } }, 0 };
    if (is_closed)
        add_join(&stroker, segment_between(points + count - 1, points), segment);
    else
        add_cap(&stroker, segment.direction, -1);
    for (stroker.point = 1; stroker.point + !is_closed < count; stroker.point++) {
        Segment next =
            segment_between(points + stroker.point, points + (stroker.point + 1) % count);
        add_join(&stroker, segment, next);
        segment = next;
    }
    stroker.point = (uint32_t)count - 1;
    if (is_closed) {
        StrokeSection start = sections->items[0];
        array_push(sections, start);
    } else {
        add_cap(&stroker, segment.direction, 1);
    }
}

void stroker_add_outline(const StrokeSections *sections, Contours *outline)
{
    contours_begin(outline);
    contours_close(outline);
    for (size_t i = 0; i < 2 * sections->count; i++) {
        bool is_back = i >= sections->count;
        const StrokeSection *section = &sections->items[is_back ? 2 * sections->count - 1 - i : i];
        contours_add(outline, section->side[is_back].x, section->side[is_back].y, false);
    }
}

static bool is_near(const ContourPoint *a, const ContourPoint *b, float distance)
{
    return fabsf(a->x - b->x) + fabsf(a->y - b->y) <= distance;
}

void stroker_outline(const StrokeStyle *style, const Contours *contours, Contours *outline)
{
    ARRAY(ContourPoint) points = {};
    StrokeSections sections = {};
    float same = style->tolerance / 16;
    array_each (contour, &contours->contours) {
        points.count = 0;
        for (uint32_t i = 0; i < contour->count; i++) {
            const ContourPoint *point = &contours->points.items[contour->first + i];
            if (i == 0 || !is_near(array_last(&points), point, same))
                array_push(&points, *point);
        }
        while (contour->is_closed && points.count > 1 &&
               is_near(points.items, array_last(&points), same))
            points.count--;
        if (points.count == 0)
            continue;
        stroker_sections(style, points.items, points.count, contour->is_closed, &sections);
        stroker_add_outline(&sections, outline);
    }
    array_free(&points);
    array_free(&sections);
}
