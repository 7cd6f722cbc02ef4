#include "raster/marks.h"

#include "raster/mark_steps.h"

// A line on the screen, and the box that holds the pixels it touches.
typedef struct {
    FbVec3 middle;
    float x, y; // its direction
    float length, along, aside;
} LineBox;

// Whether its depth goes on past its ends as it was. It does not if the line points at the eye.
static bool keeps_slope(const LineBox *box)
{
    return box->length > box->along;
}

static void add_line_quad(Builder *builder, const Batch *batch, const LineMark *line,
                          const LineBox *box, const vec4s *slots, float distance, bool has_core)
{
    const Projection *projection = &builder->view->projection;
    float beyond = keeps_slope(box) ? box->along / box->length - 0.5f : 0;
    float rise =
        (projection_depth(projection, line->to.z) - projection_depth(projection, line->from.z)) *
        beyond;
    FbVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        float end = i == 1 || i == 2 ? 1 : -1, aside = i < 2 ? -box->aside : box->aside;
        FbVec3 point = end > 0 ? line->to : line->from;
        float x = box->middle.x + end * box->along * box->x - aside * box->y,
              y = box->middle.y + end * box->along * box->y + aside * box->x;
        float depth = projection_depth(projection, point.z) + end * rise,
              past = end * beyond * box->length;
        if (depth > 0 && depth < 1)
            point = fb_vec3(point.x + past * box->x, point.y + past * box->y,
                            projection_distance(projection, depth));
        corners[i] = fb_vec3(x, y, line->depth(line->context, point, x, y));
    }
    mark_add_quad(builder, batch, corners, slots, distance, has_core);
}

// In place of a divisor, each end has the change of depth for a pixel farther out.
static void add_segment(Builder *builder, const Batch *batch, const LineMark *line,
                        const LineBox *box, const vec4s slots[3], uint32_t ends[2])
{
    float from = line->depth(line->context, line->from, line->from.x, line->from.y),
          to = line->depth(line->context, line->to, line->to.x, line->to.y);
    float slope = (to - from) / (keeps_slope(box) ? box->length : 2 * box->along);
    for (int i = 0; i < 2; i++) {
        float along = i ? box->along : -box->along;
        vec4s *vertex = stream_add_vertex(&builder->stream, state_slots(batch->flags), &ends[i]);
        vertex[0] =
            (vec4s){ { box->middle.x + along * box->x, box->middle.y + along * box->y,
                       fb_clamp((from + to) / 2 + along * slope, 1e-30f, 1), i ? slope : -slope } };
        memcpy(vertex + 1, slots, 3 * sizeof *slots);
    }
}

void mark_add_line(Builder *builder, const LineMark *line)
{
    FbVec3 from = line->from, to = line->to;
    float length = fb_length(fb_vec3(to.x - from.x, to.y - from.y, 0)),
          half_width = line->half_width;
    float x = length > 0 ? (to.x - from.x) / length : 1,
          y = length > 0 ? (to.y - from.y) / length : 0;
    // A cap too small to show its roundness is a square one of the same area.
    bool is_round = line->cap == FB_CAP_ROUND && half_width >= 1;
    float cap = line->cap == FB_CAP_BUTT                 ? 0
                : line->cap == FB_CAP_ROUND && !is_round ? half_width * FB_PI / 4
                                                         : half_width;
    float half_length = length / 2 + cap, fringe = (fabsf(x) + fabsf(y)) / 2;
    const LineBox box = { fb_between(from, to, 0.5f), x, y, length, half_length + fringe,
                          half_width + fringe };
    TileBox tiles;
    if (half_length == 0 || !mark_tiles(&builder->stream, box.middle.x, box.middle.y,
                                        box.along * fabsf(x) + box.aside * fabsf(y),
                                        box.along * fabsf(y) + box.aside * fabsf(x), &tiles))
        return;

    const vec4s slots[] = { color_slot(builder_round(builder, line->color)),
                            { { box.middle.x, box.middle.y, x, y } },
                            { { half_length, half_width, is_round ? length / 2 : FLT_MAX,
                                mark_ramp_radius(half_width) + 0.5f } } };
    bool is_segment =
        half_width <= SEGMENT_MAX_HALF_WIDTH && !line->slopes_across && length < GUARD_BAND / 2.0f;
    Batch batch =
        builder_batch(builder, PAINT_STROKE,
                      STATE_LINE | STATE_FLAT | STATE_BY_PIXELS | (is_segment ? STATE_SEGMENT : 0),
                      line->color.a);
    bool has_core = line->color.a == 1 && half_width > 0.75f;
    float distance = mark_stroke_distance(builder, &batch, box.middle.z, has_core);
    if (!is_segment) {
        add_line_quad(builder, &batch, line, &box, slots, distance, has_core);
        return;
    }
    uint32_t ends[2];
    add_segment(builder, &batch, line, &box, slots, ends);
    mark_add_whole(builder, &batch, ends[0], ends[1], tiles, distance, has_core);
}
