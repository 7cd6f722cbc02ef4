#include "raster/ribbon.h"

constexpr float THIN_WIDTH = 1.5f; // pixels; too thin for the shape of caps to be seen
constexpr float TWISTING_WIDTH = 2.5f;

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

Ribbon ribbon_begin(const Stroke *stroke, bool is_dot, bool may_overlap, float distance)
{
    Builder *builder = stroke->builder;
    float true_width = 2 * stroke->style.half_width;
    float width = drawn_width(true_width, builder->view->pass.samples, is_dot);
    Ribbon ribbon = { *stroke, .fade = powf(MIN(true_width / width, 1), is_dot ? 2 : 1) };
    StrokeStyle *style = &ribbon.stroke.style;
    style->half_width = width / 2;
    style->tolerance = 0.08f;
    if (true_width < THIN_WIDTH) {
        // Without caps, translucent lines that follow on are no darker where they meet.
        bool has_caps = is_dot || (style->cap != FB_CAP_BUTT && !stroke->is_translucent);
        style->cap = has_caps ? FB_CAP_SQUARE : FB_CAP_BUTT;
    }
    uint32_t flags =
        (stroke->is_one_color ? STATE_FLAT : 0) | (ribbon.fade < 1 ? STATE_BLENDED : 0);
    ribbon.batch = builder_batch(builder, PAINT_STROKE, flags,
                                 stroke->is_translucent ? MIN(stroke->tint.a, 0.99f) : 1);
    ribbon.paints_once = may_overlap && true_width >= THIN_WIDTH &&
                         ribbon.batch.flags & STATE_BLENDED &&
                         (stroke->is_translucent || ribbon.batch.flags & STATE_ADDED);
    if (ribbon.paints_once) {
        PipelineState state = builder->stream.states.items[ribbon.batch.state];
        state.stencil_group = ++builder->stream.groups;
        float shared = ribbon.batch.distance;
        ribbon.batch = stream_batch(&builder->stream, ribbon.batch.primitives, &state);
        ribbon.batch.distance = shared != 0 ? shared : MAX(distance, FLT_MIN);
    }
    ribbon.first = ribbon.batch.primitives->count;
    return ribbon;
}

static uint32_t add_vertex(const Ribbon *ribbon, const StrokeSection *section, int side)
{
    Builder *builder = ribbon->stroke.builder;
    const StrokeVertex *vertex = &builder->projected.items[section->point];
    float x = section->side[side].x, y = section->side[side].y;
    uint32_t index = 0;
    vec4s *slots = stream_add_vertex(&builder->stream, 2, &index);
    // Colours are spread along the line in space, not on the screen.
    float divisor = ribbon->stroke.is_one_color || (builder->plane && builder->plane->faces_eye)
                        ? 1
                        : projection_divisor(&builder->view->projection, vertex->at.z);
    slots[0] = (vec4s){ { x, y, stroke_depth(&ribbon->stroke, vertex->at, x, y), divisor } };
    slots[1] =
        color_slot(builder_round(builder, fb_alpha(vertex->color, vertex->color.a * ribbon->fade)));
    return index;
}

void ribbon_add(const Ribbon *ribbon, bool is_closed)
{
    Builder *builder = ribbon->stroke.builder;
    stroker_sections(&ribbon->stroke.style, builder->stroke_points.items,
                     builder->stroke_points.count, is_closed, &builder->sections);
    const StrokeSection *section = builder->sections.items,
                        *end = section + builder->sections.count;
    uint32_t last[2] = { add_vertex(ribbon, section, 0), add_vertex(ribbon, section, 1) };
    const SampleGrid grid = builder->grid;
    FixedPoint fixed[2] = { fixed_point(&grid, section->side[0].x, section->side[0].y),
                            fixed_point(&grid, section->side[1].x, section->side[1].y) };
    while (++section < end) {
        float distance = (builder->projected.items[section[-1].point].at.z +
                          builder->projected.items[section->point].at.z) /
                         2;
        bool is_gap = ribbon->stroke.style.miter_limit == NO_JOINS &&
                      section->point == section[-1].point && builder->stroke_points.count > 1;
        for (int side = 0; side < 2; side++) {
            if (section->side[side].x == section[-1].side[side].x &&
                section->side[side].y == section[-1].side[side].y)
                continue;
            uint32_t next = add_vertex(ribbon, section, side);
            FixedPoint point = fixed_point(&grid, section->side[side].x, section->side[side].y);
            const uint32_t corners[] = { last[0], last[1], next };
            TileBox tiles;
            TriangleFit fit =
                is_gap ? TRIANGLE_UNSEEN : triangle_fit(&grid, fixed[0], fixed[1], point, &tiles);
            if (fit == TRIANGLE_FITS)
                batch_add(&ribbon->batch, corners, tiles, distance);
            else if (fit == TRIANGLE_TOO_LARGE)
                triangle_add(&ribbon->batch, &grid, corners, distance);
            fixed[side] = point;
            last[side] = next;
        }
    }
}

void ribbon_finish(const Ribbon *ribbon)
{
    Builder *builder = ribbon->stroke.builder;
    Primitives *primitives = ribbon->batch.primitives;
    if (ribbon->paints_once && !ribbon->stroke.is_one_color) {
        // The first triangle to reach a sample paints it, so the most opaque go first.
        const vec4s *colors = builder->stream.slots.items + 1;
        for (Primitive *at = primitives->items + ribbon->first;
             at < primitives->items + primitives->count; at++)
            at->distance =
                colors[at->corner[0]].w + colors[at->corner[1]].w + colors[at->corner[2]].w;
        stream_sort(&builder->stream, primitives, ribbon->first);
        for (size_t i = ribbon->first; i < primitives->count; i++)
            primitives->items[i].distance = ribbon->batch.distance;
    }
    builder_finish(builder, &ribbon->batch, ribbon->first, true);
}
