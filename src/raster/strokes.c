// Adds an item's lines, points and outlines to the soup: cuts each path at the near plane, puts it
// on the screen, and hands it to ribbon.c.
#include "raster/ribbon.h"

static const float THIN_WIDTH = 1.5f; // output pixels
static const float TWISTING_WIDTH = 2.5f;
static const float STRAIGHT_ENOUGH = 0.06f; // pixels
static const float DEPTH_ENOUGH = 0.25f;    // the same, toward the eye
static const float SAME_SPOT = 0.01f;       // pixels

// How far a stroke is brought toward the eye, so that its own surface does not bury half of it.
static const float LIFT_IN_HALF_WIDTHS = 1.4f;

typedef struct {
    Nib nib;
    const Subject *subject;
    const Polyline *path;
    Pixel tint;
    float lift; // per unit of the projection's divisor
} Stroke;

static ARRAY(Knot) knots;

static bool same_spot(const Knot *a, const Knot *b)
{
    return fabsf(a->at.x - b->at.x) + fabsf(a->at.y - b->at.y) < SAME_SPOT;
}

static void add_knot(const Stroke *stroke, FbVec3 view, Pixel color)
{
    const Projection *projection = &stroke->nib.brush.soup->projection;
    Knot knot = { projection_to_screen(projection, view), color };
    // Beyond this, floats could not tell the line's two sides apart anyway.
    knot.at.x = fb_clamp(knot.at.x, -1e12f, 1e12f);
    knot.at.y = fb_clamp(knot.at.y, -1e12f, 1e12f);
    knot.at.z -= stroke->lift * projection_divisor(projection, knot.at.z);
    knot.at.z = MAX(knot.at.z, 1.0001f * projection->nearest);
    if (knots.count == 0 || !same_spot(array_last(&knots), &knot))
        array_push(&knots, knot);
}

// Whether the knots between two others lie on the straight line that joins them.
static bool is_straight(const Projection *projection, const Knot *from, const Knot *to)
{
    float dx = to->at.x - from->at.x, dy = to->at.y - from->at.y, squared = dx * dx + dy * dy;
    float last = 0;
    for (const Knot *knot = from + 1; knot < to; knot++) {
        float x = knot->at.x - from->at.x, y = knot->at.y - from->at.y;
        float along = x * dx + y * dy, across = x * dy - y * dx;
        if (across * across > STRAIGHT_ENOUGH * STRAIGHT_ENOUGH * squared || along <= last ||
            along >= squared || knot->color != from->color || to->color != from->color)
            return false;
        // It must keep its depth too, or an outline could sink into its own surface.
        float depth_error =
            (fb_lerp(from->at.z, to->at.z, along / squared) - knot->at.z) * projection->focal;
        if (fabsf(depth_error) > DEPTH_ENOUGH * projection_divisor(projection, knot->at.z))
            return false;
        last = along;
    }
    return true;
}

// A curve given in finer steps than the screen can show needs no triangles for them. The stretches
// are halves of halves, so a rounding that tips one decision cannot shift all those after it.
// The first and last steps of a thick line stay, since they set the slant of its caps.
static void drop_needless_knots(const Projection *projection, bool keeps_ends)
{
    enum { LONGEST_STRETCH = 8 };
    size_t kept = 0, at = 0;
    while (at + 1 < knots.count) {
        size_t stretch = 1;
        while (stretch < LONGEST_STRETCH && at % (2 * stretch) == 0 && at >= keeps_ends &&
               at + 2 * stretch + keeps_ends < knots.count &&
               is_straight(projection, &knots.items[at], &knots.items[at + 2 * stretch]))
            stretch *= 2;
        knots.items[kept++] = knots.items[at];
        at += stretch;
    }
    knots.items[kept++] = knots.items[at];
    knots.count = kept;
}

static void flush_knots(Stroke *stroke, bool closed)
{
    while (closed && knots.count > 1 && same_spot(knots.items, array_last(&knots)))
        knots.count--;
    // A line with butt ends and no length is nothing, but a point is always something.
    bool vanishes = knots.count == 1 && stroke->path->step_count > 1 &&
                    (stroke->nib.cap == FB_CAP_BUTT || stroke->nib.is_thin);
    if (knots.count > 2)
        drop_needless_knots(&stroke->nib.brush.soup->projection, !stroke->nib.is_thin);
    if (knots.count > 0 && !vanishes)
        ribbon_add(&stroke->nib, knots.items, knots.count, closed && knots.count > 2);
    knots.count = 0;
}

static Pixel mix_pixels(Pixel from, Pixel to, float amount)
{
    Pixel mixed = 0;
    for (int channel = 0; channel < 4; channel++)
        mixed |= (Pixel)lroundf(fb_lerp((float)pixel_channel(from, channel),
                                        (float)pixel_channel(to, channel), amount))
                 << 8 * channel;
    return mixed;
}

static void trace_path(Stroke *stroke)
{
    const Subject *subject = stroke->subject;
    const Polyline *path = stroke->path;
    const uint32_t *steps = subject->mesh.steps.items + path->first_step;
    const Projection *projection = &stroke->nib.brush.soup->projection;
    float near_z = -projection->nearest;
    FbVec3 last_view = { 0 };
    Pixel last_color = 0;
    bool was_cut = false;
    for (uint32_t i = 0; i < path->step_count + path->closed; i++) {
        uint32_t vertex = steps[i < path->step_count ? i : 0];
        FbVec3 view = subject->positions[vertex];
        Pixel color = path->kind == POLYLINE_LINE
                          ? tinted(subject->mesh.vertices.items[vertex].color, stroke->tint)
                          : stroke->tint;
        if (i > 0 && (view.z > near_z) != (last_view.z > near_z)) {
            Crossing crossing = projection_crossing(projection, last_view, view);
            add_knot(stroke, crossing.view, mix_pixels(last_color, color, crossing.amount));
            if (view.z > near_z)
                flush_knots(stroke, false);
            was_cut = true;
        }
        if (view.z <= near_z)
            add_knot(stroke, view, color);
        last_view = view;
        last_color = color;
    }
    flush_knots(stroke, path->closed && !was_cut);
}

// A coat is sorted as one thing: a line by its middle, and outlines in front of their faces.
static float coat_distance(const Stroke *stroke, bool is_line)
{
    const Subject *subject = stroke->subject;
    const Polyline *path = stroke->path;
    if (!is_line)
        return -subject->bounds.center.z - subject->bounds.radius;
    float sum = 0;
    for (uint32_t i = 0; i < path->step_count; i++)
        sum -= subject->positions[subject->mesh.steps.items[path->first_step + i]].z;
    return sum / (float)path->step_count;
}

// A fine line is drawn a little wider and fainter. Narrower than the samples' spacing it would
// break up, and at any width between whole spacings it would look twisted, covering now two samples
// and now three.
static float drawn_width(float width, int samples, bool is_dot)
{
    float spacing = 1 / sqrtf((float)samples);
    if (samples == 4 && width < TWISTING_WIDTH && !is_dot)
        width = ceilf(width / spacing - 0.01f) * spacing;
    return MAX(width, spacing);
}

// Returns false if strokes of this kind are not drawn.
static bool prepare(Soup *soup, Stroke *stroke, bool is_line, bool is_dot)
{
    const Subject *subject = stroke->subject;
    const Projection *projection = &soup->projection;
    stroke->tint = is_line ? subject->item->line : subject->item->outline;
    if (pixel_alpha(stroke->tint) == 0)
        return false;
    bool translucent = stroke->tint < PIXEL_OPAQUE || subject->style->blend == FB_BLEND_ADD ||
                       (is_line && subject->traits->translucent);
    Paint paint = { .flags = !is_line || is_dot || subject->traits->one_color ? PAINT_FLAT : 0 };

    float true_width = subject->item->stroke_width * projection->pixel_scale;
    float width = drawn_width(true_width, projection->samples, is_dot);
    if (width > true_width) {
        float fade = powf(true_width / width, is_dot ? 2 : 1);
        stroke->tint = pixel_multiply(stroke->tint, color_pixel(fb_alpha(fb_gray(1), fade)));
        paint.flags |= PAINT_BLENDED;
    }
    stroke->nib = (Nib){ .half_width = width / 2, .is_thin = true_width < THIN_WIDTH };
    stroke->lift = LIFT_IN_HALF_WIDTHS * width / 2 / projection->focal;
    if (projection->perspective)
        stroke->lift = MIN(stroke->lift, 0.5f);

    // Where the pieces of a translucent stroke overlap, it must not be darker.
    if (translucent && !stroke->nib.is_thin && (!is_line || stroke->path->step_count > 2)) {
        paint.coat = ++soup->coats;
        stroke->nib.sort_distance = MAX(coat_distance(stroke, is_line), projection->nearest);
    }
    stroke->nib.brush =
        brush_make(soup, subject, paint, translucent ? LAYER_TRANSLUCENT : LAYER_STROKES);
    return true;
}

void strokes_add(Soup *soup, const Subject *subject)
{
    if (pixel_alpha(subject->item->line) == 0 && pixel_alpha(subject->item->outline) == 0)
        return;
    Stroke stroke = { .subject = subject };
    int prepared_for = -1;
    bool visible = false;
    array_each (path, &subject->mesh.paths) {
        stroke.path = path;
        bool is_line = path->kind == POLYLINE_LINE;
        // Each long line is a coat of its own; all of a mesh's outlines make one.
        int sort = is_line ? (int)MIN(path->step_count, 3) : 0;
        if (sort != prepared_for || sort == 3)
            visible = prepare(soup, &stroke, is_line, sort == 1);
        prepared_for = sort;
        if (!visible || path->step_count == 0)
            continue;
        stroke.nib.join = path->kind == POLYLINE_EDGE ? FB_JOIN_ROUND : subject->style->join;
        stroke.nib.cap = path->kind == POLYLINE_EDGE ? FB_CAP_ROUND : subject->style->cap;
        trace_path(&stroke);
    }
}
