#include "raster/ribbon.h"

static const float TOLERANCE = 0.08f; // pixels by which an outline may stray from the true one
static const float MITER_LIMIT = 4;   // as in SVG: the miter's length in stroke widths

typedef struct {
    float x, y;
} Offset;

// A vertex that is in the soup.
typedef struct {
    uint32_t index;
    Spot spot;
} Peg;

// Where a segment starts or ends: a peg on either side of the line.
typedef struct {
    Peg side[2];
} Rung;

static Offset scaled(Offset offset, float factor)
{
    return (Offset){ offset.x * factor, offset.y * factor };
}

static Offset sum(Offset a, Offset b)
{
    return (Offset){ a.x + b.x, a.y + b.y };
}

// A quarter turn, toward side 0.
static Offset across(Offset direction)
{
    return (Offset){ -direction.y, direction.x };
}

static Offset rotated(Offset offset, float cosine, float sine)
{
    return sum(scaled(offset, cosine), scaled(across(offset), sine));
}

// `offset` is in half widths.
static Peg add_peg(const Nib *nib, const Knot *knot, Offset offset)
{
    const Projection *projection = &nib->brush.soup->projection;
    FbVec3 at = fb_add(knot->at, fb_times(fb_vec3(offset.x, offset.y, 0), nib->half_width));
    FbVec3 view = projection_from_screen(projection, at);
    return (Peg){ soup_add_vertex(nib->brush.soup, view, knot->color),
                  spot_at(projection, at.x, at.y) };
}

static Rung add_rung(const Nib *nib, const Knot *knot, Offset along, Offset sideways)
{
    Peg first = add_peg(nib, knot, sum(along, sideways));
    return (Rung){ { first, add_peg(nib, knot, sum(along, scaled(sideways, -1))) } };
}

static void add_triangle(const Nib *nib, Peg a, Peg b, Peg c, float distance)
{
    TileBox tiles;
    if (tiles_under(&nib->brush.soup->projection, a.spot, b.spot, c.spot, &tiles))
        brush_add(&nib->brush, (uint32_t[]){ a.index, b.index, c.index }, tiles,
                  nib->sort_distance > 0 ? nib->sort_distance : distance);
}

static int steps_for(const Nib *nib, float angle)
{
    // A chord over an angle a strays from its arc by about radius x a^2 / 8.
    return (int)MIN(ceilf(angle * sqrtf(nib->half_width / (8 * TOLERANCE))), 1024);
}

// Fans out from `hub` over an arc that starts at the peg `from`, which lies at `offset`.
// It stops one step short of the end, which the caller has a peg for. Returns the last peg.
static Peg add_arc(const Nib *nib, const Knot *knot, Peg hub, Peg from, Offset offset, float angle)
{
    int steps = steps_for(nib, fabsf(angle));
    float cosine = cosf(angle / (float)steps), sine = sinf(angle / (float)steps);
    for (int step = 1; step < steps; step++) {
        offset = rotated(offset, cosine, sine);
        Peg next = add_peg(nib, knot, offset);
        add_triangle(nib, hub, from, next, knot->at.z);
        from = next;
    }
    return from;
}

static void add_dot(const Nib *nib, const Knot *knot)
{
    // The polygon has the disc's area, which lets a small one get by with few sides.
    static struct {
        float half_width;
        int sides;
        float radius, cosine, sine;
    } disc;
    if (disc.half_width != nib->half_width) {
        disc.half_width = nib->half_width;
        disc.sides = MAX(steps_for(nib, FB_TAU) * 3 / 4, 4);
        disc.cosine = cosf(FB_TAU / (float)disc.sides);
        disc.sine = sinf(FB_TAU / (float)disc.sides);
        disc.radius = sqrtf(FB_TAU / ((float)disc.sides * disc.sine));
    }
    bool round = nib->cap == FB_CAP_ROUND;
    Offset offset = round ? scaled((Offset){ 1, 1 }, disc.radius * sqrtf(0.5f)) : (Offset){ 1, 1 };
    Peg hub = add_peg(nib, knot, offset), last = hub;
    for (int side = 1; side < (round ? disc.sides : 4); side++) {
        offset = round ? rotated(offset, disc.cosine, disc.sine) : across(offset);
        Peg next = add_peg(nib, knot, offset);
        if (side > 1)
            add_triangle(nib, hub, last, next, knot->at.z);
        last = next;
    }
}

typedef struct {
    Offset direction;
    float length; // pixels
} Segment;

static Segment segment_between(const Knot *from, const Knot *to)
{
    Offset offset = { to->at.x - from->at.x, to->at.y - from->at.y };
    float length = sqrtf(offset.x * offset.x + offset.y * offset.y);
    return (Segment){ scaled(offset, 1 / length), length };
}

// `outward` is -1 at the line's start and 1 at its end.
static Rung add_cap(const Nib *nib, const Knot *knot, Offset direction, float outward)
{
    FbCap cap = nib->is_thin ? FB_CAP_BUTT : nib->cap;
    Rung rung = add_rung(nib, knot, scaled(direction, cap == FB_CAP_SQUARE ? outward : 0),
                         across(direction));
    if (cap == FB_CAP_ROUND)
        add_arc(nib, knot, rung.side[1], rung.side[0], across(direction), -outward * FB_PI);
    return rung;
}

// Gives the rung that ends the segment before the knot, and the one that starts the next.
static void add_join(const Nib *nib, const Knot *knot, Segment before, Segment after, Rung *ending,
                     Rung *starting)
{
    const Offset nowhere = { 0, 0 };
    Offset in = before.direction, out = after.direction;
    float cosine = in.x * out.x + in.y * out.y, sine = in.x * out.y - in.y * out.x;
    float miter_squared = 2 / MAX(1 + cosine, 1e-6f); // in half widths
    Offset miter = scaled(across(sum(in, out)), miter_squared / 2);

    // Two segments share one rung if the bend is too slight to show, or if it is to be mitred
    // and both are long enough for the inner corner.
    bool slight = (miter_squared - 1) * nib->half_width < 2 * TOLERANCE && cosine > 0.5f;
    bool mitred = nib->join == FB_JOIN_MITER && miter_squared < MITER_LIMIT * MITER_LIMIT;
    float setback = nib->half_width * fabsf(sine) * miter_squared / 2;
    if (slight || (mitred && 2 * setback < MIN(before.length, after.length))) {
        *ending = *starting = add_rung(nib, knot, nowhere, miter);
        return;
    }
    *ending = add_rung(nib, knot, nowhere, across(in));
    *starting = add_rung(nib, knot, nowhere, across(out));
    if (nib->is_thin)
        return;

    // The wedge fans from an inner peg, not from the knot. So it shares whole edges with both
    // segments, and rounding can open no crack.
    int outer = sine > 0;
    float sign = outer ? -1 : 1;
    Peg hub = ending->side[!outer], last = ending->side[outer];
    if (nib->join == FB_JOIN_ROUND) {
        last = add_arc(nib, knot, hub, last, scaled(across(in), sign),
                       -sign * acosf(fb_clamp(cosine, -1, 1)));
    } else if (mitred) {
        Peg tip = add_peg(nib, knot, scaled(miter, sign));
        add_triangle(nib, hub, last, tip, knot->at.z);
        last = tip;
    }
    add_triangle(nib, hub, last, starting->side[outer], knot->at.z);
    add_triangle(nib, hub, starting->side[outer], starting->side[!outer], knot->at.z);
}

void ribbon_add(const Nib *nib, const Knot *knots, size_t count, bool closed)
{
    if (count == 1) {
        add_dot(nib, knots);
        return;
    }
    Segment segment = segment_between(&knots[0], &knots[1]);
    Rung start, closing = { 0 };
    if (closed)
        add_join(nib, knots, segment_between(&knots[count - 1], knots), segment, &closing, &start);
    else
        start = add_cap(nib, knots, segment.direction, -1);

    for (size_t i = 1; i < count + closed; i++) {
        const Knot *knot = &knots[i < count ? i : 0];
        Rung end = closing, next_start = closing;
        if (i + 1 < count + closed) {
            Segment next = segment_between(knot, &knots[i + 1 < count ? i + 1 : 0]);
            add_join(nib, knot, segment, next, &end, &next_start);
            segment = next;
        } else if (!closed) {
            end = add_cap(nib, knot, segment.direction, 1);
        }
        float distance = (knots[i - 1].at.z + knot->at.z) / 2;
        add_triangle(nib, start.side[0], start.side[1], end.side[0], distance);
        add_triangle(nib, end.side[0], start.side[1], end.side[1], distance);
        start = next_start;
    }
}
