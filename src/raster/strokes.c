#include "raster/strokes.h"

#include "raster/marks.h"
#include "raster/masks.h"
#include "raster/ribbon.h"
#include "raster/trace.h"

typedef enum { AS_MARK, AS_MASK, AS_RIBBON } Method;

// Polylines that are drawn as one thing.
typedef struct {
    Stroke stroke;
    Method method;
    bool is_point;
    Ribbon ribbon;
} StrokeGroup;

// In place, since a copy of what was just written would stall the processor.
static void find_stroke(Builder *builder, Stroke *stroke)
{
    const ItemView *seen = &builder->seen;
    stroke->builder = builder;
    stroke->style =
        (StrokeStyle){ seen->item->stroke_width * builder->view->pass.pixel_scale / 2,
                       seen->style->join, seen->style->cap, seen->style->miter_limit, 0.02f };
    stroke->tint = seen->item->stroke;
    stroke->is_one_color = true;
    stroke->is_translucent = seen->item->stroke.a < 1;
    stroke_find_lift(stroke);
}

static void add_mark(const StrokeGroup *group)
{
    const Stroke *stroke = &group->stroke;
    Builder *builder = stroke->builder;
    const StrokeVertex *from = builder->projected.items, *to = array_last(&builder->projected);
    float radius = stroke->style.half_width;
    FbCap cap = stroke->style.cap;
    // A sprite has one depth, so it cannot follow a plane that it lies on.
    bool is_sprite =
        radius <= MARK_MAX_RADIUS && (radius <= 2 || !builder->view->planes.largest[0]);
    if (from == to && cap == FB_CAP_ROUND && is_sprite) {
        FbVec3 center = { from->at.x, from->at.y,
                          stroke_depth(stroke, from->at, from->at.x, from->at.y) };
        mark_add_disc(builder, PAINT_STROKE, center, radius, from->color, from->at.z);
        return;
    }
    // A line with butt ends and no length is nothing, but a point is always something.
    mark_add_line(builder,
                  &(LineMark){ from->at, to->at, radius,
                               group->is_point && cap == FB_CAP_BUTT ? FB_CAP_SQUARE : cap,
                               from->color, stroke_depth, stroke, builder->polyline_rests });
}

static void take_piece(void *context, bool is_closed)
{
    const StrokeGroup *group = context;
    Builder *builder = group->stroke.builder;
    if (group->method == AS_MARK) {
        add_mark(group);
    } else if (group->method == AS_RIBBON) {
        ribbon_add(&group->ribbon, is_closed);
    } else {
        stroker_sections(&group->stroke.style, builder->stroke_points.items,
                         builder->stroke_points.count, is_closed, &builder->sections);
        contours_clear(&builder->outline);
        stroker_add_outline(&builder->sections, &builder->outline);
        coverage_add_outline(&builder->coverage, &builder->outline);
    }
}

// A mask has one colour and lies in one plane, which does no harm where depth has no bearing.
static bool can_be_mask(const Stroke *stroke)
{
    const Builder *builder = stroke->builder;
    const RasterPass *pass = &builder->view->pass;
    if (!builder_antialiases(builder) || !stroke->is_one_color)
        return false;
    if (builder->seen.item->kind > ITEM_LINE)
        return stroke->lies_in_plane;
    bool needs_depth = pass->wants_depth || pass->list->fog.end > pass->list->fog.start ||
                       builder->seen.style->stroke_surface;
    return pass->list->order == FB_ORDER_PAINTER && !builder->depth_group &&
           (!needs_depth || stroke->lies_in_plane ||
            (!builder->plane && matrix_axis(&builder->seen.model_view, 0).z == 0 &&
             matrix_axis(&builder->seen.model_view, 1).z == 0));
}

// Coverage would leave a hairline between wide strokes that meet end to end.
static bool may_abut(const Stroke *stroke, bool is_closed)
{
    return !is_closed && stroke->style.cap == FB_CAP_BUTT && stroke->style.half_width > 1.5f;
}

static void begin_group(StrokeGroup *group, Method method, bool may_overlap, float distance)
{
    group->method = method;
    if (method == AS_MASK)
        mask_begin(group->stroke.builder);
    if (method != AS_RIBBON)
        return;
    if (group->is_point && group->stroke.style.cap == FB_CAP_BUTT)
        group->stroke.style.cap = FB_CAP_SQUARE;
    group->ribbon = ribbon_begin(&group->stroke, group->is_point, may_overlap, distance);
}

static void finish_group(const StrokeGroup *group, FbColor color, float distance)
{
    Builder *builder = group->stroke.builder;
    if (group->method == AS_RIBBON)
        ribbon_finish(&group->ribbon);
    if (group->method != AS_MASK)
        return;
    const Projection *projection = &builder->view->projection;
    Plane facing = { { 0, 0, 1 },
                     .constant = projection_depth(projection, MAX(distance, projection->nearest)),
                     .faces_eye = true };
    mask_finish(builder, PAINT_STROKE, color, FB_NONZERO,
                group->stroke.lies_in_plane ? builder->plane : &facing);
}

// In depth, a mark takes up to three drawings. In the order of the calls each of those would be a
// draw call, and a mesh's lines mostly lie on faces whose samples a ribbon can share.
static bool line_may_be_mark(const Builder *builder)
{
    FbOrder order = builder->view->pass.list->order;
    return order == FB_ORDER_PAINTER || (order == FB_ORDER_DEPTH && !builder->seen.traits);
}

// The builder's polyline is a point, a line or a chain of lines, which stands alone.
static void add_line(StrokeGroup *group, bool is_closed, bool is_chain)
{
    Stroke *stroke = &group->stroke;
    Builder *builder = stroke->builder;
    const StrokeVertex *first = builder->polyline.items;
    size_t count = builder->polyline.count;
    group->is_point = count == 1;
    float distance = 0;
    array_each (vertex, &builder->polyline) {
        stroke->is_one_color &= color_equal(vertex->color, first->color);
        stroke->is_translucent |= vertex->color.a < 1;
        distance -= vertex->at.z / (float)count;
    }
    if (stroke->is_one_color && first->color.a == 0)
        return;
    stroke->tint = stroke->is_one_color ? first->color : stroke->tint;
    stroke->style.join = is_chain ? FB_JOIN_ROUND : stroke->style.join;
    bool is_mark = builder_antialiases(builder) && stroke->is_one_color && !is_closed &&
                   (count == 1 || (count == 2 && line_may_be_mark(builder)));
    Method method = count > 1 && may_abut(stroke, is_closed) ? AS_RIBBON
                    : is_mark                                ? AS_MARK
                    : can_be_mask(stroke)                    ? AS_MASK
                                                             : AS_RIBBON;
    begin_group(group, method, count > 2, distance);
    trace_polyline(stroke, is_closed, take_piece, group);
    finish_group(group, first->color, distance);
}

static void gather_indices(Builder *builder, const Polyline *polyline, uint32_t skipped,
                           FbColor tint)
{
    const uint32_t *indices = builder->mesh.indices.items + polyline->first_index;
    for (uint32_t i = skipped; i < polyline->index_count; i++) {
        FbColor color = polyline->kind == POLYLINE_LINE
                            ? color_multiply(builder->mesh.vertices.items[indices[i]].color, tint)
                            : tint;
        array_push(&builder->polyline, (StrokeVertex){ builder->placed->positions.items[indices[i]],
                                                       color, polyline->kind >= POLYLINE_CURVE });
    }
}

// As fb_line chains lines that follow on, so that their coverage does not add up.
static bool continues_line(const Stroke *stroke, const Polyline *next)
{
    const Builder *builder = stroke->builder;
    if (next->kind != POLYLINE_LINE || next->index_count != 2 || next[-1].index_count != 2 ||
        next->closed)
        return false;
    uint32_t start = builder->mesh.indices.items[next->first_index];
    const StrokeVertex *end = array_last(&builder->polyline);
    return is_zero(fb_sub(builder->placed->positions.items[start], end->at)) && end->color.a == 1 &&
           color_equal(color_multiply(builder->mesh.vertices.items[start].color, stroke->tint),
                       end->color) &&
           stroke->style.cap == FB_CAP_ROUND && builder->seen.style->blend == FB_BLEND_OVER;
}

static void add_mesh_lines(const Stroke *stroke)
{
    enum { BETWEEN_CHECKS = 1 << 12 };
    Builder *builder = stroke->builder;
    const Polyline *polyline = builder->mesh.polylines.items,
                   *end = polyline + builder->mesh.polylines.count;
    for (size_t done = 1; polyline < end; polyline++, done++) {
        if (done % BETWEEN_CHECKS == 0 && stream_is_full(&builder->stream))
            return;
        if (polyline->kind != POLYLINE_LINE || polyline->index_count == 0)
            continue;
        const Polyline *first = polyline;
        builder->polyline.count = 0;
        gather_indices(builder, polyline, 0, stroke->tint);
        while (polyline + 1 < end && continues_line(stroke, polyline + 1))
            gather_indices(builder, ++polyline, 1, stroke->tint);
        add_line(&(StrokeGroup){ .stroke = *stroke }, first->closed, polyline != first);
    }
}

// All of a mesh's outlines make one group, which is sorted in front of its faces.
static void add_mesh_outlines(const Stroke *stroke)
{
    Builder *builder = stroke->builder;
    bool is_mask = can_be_mask(stroke);
    array_each (polyline, &builder->mesh.polylines) {
        if (polyline->kind != POLYLINE_LINE)
            is_mask &= polyline->kind != POLYLINE_EDGE && !may_abut(stroke, polyline->closed);
    }
    StrokeGroup group = { .stroke = *stroke };
    Sphere bounds = builder->seen.bounds;
    begin_group(&group, is_mask ? AS_MASK : AS_RIBBON, true, -bounds.center.z - bounds.radius);
    StrokeStyle *style = is_mask ? &group.stroke.style : &group.ribbon.stroke.style;
    const StrokeStyle usual = *style;
    bool is_thin = stroke->style.half_width < 0.75f;
    array_each (polyline, &builder->mesh.polylines) {
        if (polyline->kind == POLYLINE_LINE || polyline->index_count == 0)
            continue;
        if (polyline->index_count > 16 && stream_is_full(&builder->stream))
            return;
        bool is_edge = polyline->kind == POLYLINE_EDGE;
        style->cap = is_edge && !is_thin ? FB_CAP_ROUND : usual.cap;
        style->miter_limit = is_edge && is_thin ? NO_JOINS : usual.miter_limit;
        // Neighbouring faces both draw the edge between them, and rounding must not pick the
        // winner.
        group.ribbon.stroke.bias =
            2 * DEPTH_LEVEL * (float)((polyline - builder->mesh.polylines.items) % 61);
        builder->polyline.count = 0;
        gather_indices(builder, polyline, 0, stroke->tint);
        trace_polyline(stroke, polyline->closed, take_piece, &group);
    }
    finish_group(&group, stroke->tint, -bounds.center.z);
}

void strokes_add(Builder *builder)
{
    const ItemView *seen = &builder->seen;
    StrokeGroup group;
    find_stroke(builder, &group.stroke);
    if (seen->traits) {
        if (seen->traits->has_outlines && seen->item->has_outline)
            add_mesh_outlines(&group.stroke);
        if (seen->traits->has_lines)
            add_mesh_lines(&group.stroke);
        return;
    }
    const FbVec3 *points =
        builder->view->pass.list->tables->points.items + seen->item->points.first;
    array_resize(&builder->polyline, seen->item->points.count);
    array_each (vertex, &builder->polyline)
        *vertex = (StrokeVertex){ transform_point(&seen->model_view, *points++), seen->item->stroke,
                                  false };
    add_line(&group, false, true);
}

void strokes_add_contours(Builder *builder, const Contours *contours, IndexRange range)
{
    StrokeGroup group = { .is_point = false };
    find_stroke(builder, &group.stroke);
    const Stroke *stroke = &group.stroke;
    float distance = -builder->seen.bounds.center.z;
    begin_group(&group, can_be_mask(stroke) ? AS_MASK : AS_RIBBON, true,
                distance - builder->seen.bounds.radius);
    for (uint32_t number = range.first; number < range.first + range.count; number++) {
        const Contour *contour = &contours->contours.items[number];
        const ContourPoint *point = contours->points.items + contour->first;
        array_resize(&builder->polyline, contour->count);
        array_each (vertex, &builder->polyline) {
            *vertex = (StrokeVertex){ transform_point(&builder->seen.model_view,
                                                      fb_vec3(point->x, point->y, 0)),
                                      stroke->tint, point->is_smooth };
            point++;
        }
        trace_polyline(stroke, contour->is_closed, take_piece, &group);
    }
    finish_group(&group, stroke->tint, distance);
}
