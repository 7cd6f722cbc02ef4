#include "canvas/stroke.h"

#include "canvas/draw.h"
#include "canvas/screen.h"
#include "mesh/dash.h"
#include "mesh/stroker.h"

static const ResourceType DASH_RESOURCE = { "dash pattern", g_free };

void fb_dash_pattern(FbCanvas *c, const float *lengths, int count, float offset)
{
    canvas_require_frame(c, __func__);
    require_finite(offset, __func__);
    if (count < 0 || count > MAX_DASH_LENGTHS || (count > 0 && !lengths))
        die("%s takes 0 to %d lengths, not %d", __func__, MAX_DASH_LENGTHS, count);
    // An odd list is taken twice over, as in SVG.
    DashPattern pattern = { count % 2 ? 2 * count : count, .offset = offset };
    float gaps = 0;
    for (int i = 0; i < pattern.count; i++) {
        require_size(lengths[i % count], __func__);
        pattern.lengths[i] = lengths[i % count];
        gaps += i % 2 ? pattern.lengths[i] : 0;
    }
    c->pen.dash = gaps > 0 ? g_memdup2(&pattern, sizeof pattern) : nullptr;
    if (c->pen.dash)
        resources_add_for_stage(scene_resources(), &DASH_RESOURCE, c->pen.dash);
}

void fb_dash(FbCanvas *c, float dash, float gap, float offset)
{
    require_size(dash, __func__);
    require_size(gap, __func__);
    fb_dash_pattern(c, (float[]){ dash, gap }, 2, offset);
}

void fb_no_dash(FbCanvas *c)
{
    c->pen.dash = nullptr;
}

void fb_stroke_scaling(FbCanvas *c, bool on)
{
    canvas_require_frame(c, __func__);
    c->pen.scales_stroke = on;
}

static bool is_distorted(const FbCanvas *c)
{
    if (!c->pen.scales_stroke)
        return false;
    ScreenMap map = canvas_screen_map(c);
    return !screen_is_conformal(&map);
}

bool canvas_stroke_is_styled(const FbCanvas *c)
{
    return (c->pen.dash || is_distorted(c)) && c->pen.stroke.a > 0 && c->pen.stroke_width > 0;
}

// ---- Dashes ----

// Starts as all zeros, with the canvas and the caller.
typedef struct {
    FbCanvas *c;
    const char *caller;
    ARRAY(FbVec3) points; // of the line to be cut
    ARRAY(DashedPoint) measured;
    Dashes dashes;
} Dasher;

static void dasher_free(Dasher *dasher)
{
    array_free(&dasher->points);
    array_free(&dasher->measured);
    array_free(&dasher->dashes.stops);
}

// False if the line stays whole.
static bool dasher_cut(Dasher *dasher, bool is_closed)
{
    const Pen *pen = &dasher->c->pen;
    if (!pen->dash || dasher->points.count < 2)
        return false;
    ScreenMap map = canvas_screen_map(dasher->c);
    dasher->measured.count = 0;
    array_each (point, &dasher->points) {
        FbVec3 seen = screen_project(&map, *point);
        array_push(&dasher->measured, pen->scales_stroke
                                          ? (DashedPoint){ point->x, point->y, point->z, 1 }
                                          : (DashedPoint){ seen.x, seen.y, 0, seen.z });
    }
    DashPattern pattern = *pen->dash;
    // A square dot needs some length, to have a direction.
    for (int i = 0; pen->style.cap == FB_CAP_SQUARE && i < pattern.count; i += 2) {
        float least = pattern.lengths[i] == 0 ? pattern.lengths[i + 1] / 256 : 0;
        pattern.lengths[i] += least;
        pattern.lengths[i + 1] -= least;
    }
    DashedLine line = { dasher->measured.items, dasher->measured.count, is_closed,
                        pen->scales_stroke ? 0 : map.least_w, map.reach + pen->stroke_width };
    if (!dash_line(&line, &pattern, &dasher->dashes))
        die("%s: %s", dasher->caller, error_last()->message);
    return !dasher->dashes.is_unbroken;
}

static FbVec3 stop_position(const Dasher *dasher, const DashStop *stop)
{
    FbVec3 next = dasher->points.items[(stop->step + 1) % dasher->points.count];
    return stop->along == 1 ? next
                            : fb_between(dasher->points.items[stop->step], next, stop->along);
}

static void dash_contours(FbCanvas *c, const Contours *contours, Contours *dashed,
                          const char *caller)
{
    Dasher dasher = { c, .caller = caller };
    array_each (contour, &contours->contours) {
        const ContourPoint *points = contours->points.items + contour->first;
        dasher.points.count = 0;
        for (uint32_t i = 0; i < contour->count; i++)
            array_push(&dasher.points, fb_vec3(points[i].x, points[i].y, 0));
        if (!dasher_cut(&dasher, contour->is_closed)) {
            array_push(&dashed->contours, (Contour){ (uint32_t)dashed->points.count, contour->count,
                                                     contour->is_closed });
            array_append(&dashed->points, points, contour->count);
            continue;
        }
        array_each (stop, &dasher.dashes.stops) {
            FbVec3 at = stop_position(&dasher, stop);
            if (stop->starts_dash)
                contours_begin(dashed);
            contours_add(dashed, at.x, at.y, points[(stop->step + 1) % contour->count].is_smooth);
        }
        mesh_require_size(dashed->points.count);
    }
    dasher_free(&dasher);
}

// ---- Contours ----

// The stroke becomes a shape of its own, filled in the stroke's paint.
static void fill_outline(FbCanvas *c, const Contours *contours, const char *caller)
{
    Pen *pen = &c->pen;
    Extent extent =
        contours_extent(contours, (IndexRange){ 0, (uint32_t)contours->contours.count });
    vec2s low = extent.low, high = extent.high;
    ScreenMap map = canvas_screen_map(c);
    float tolerance =
        screen_tolerance(&map, (FbBox){ low.x, low.y, high.x - low.x, high.y - low.y });
    g_auto(Contours) outline = {};
    stroker_outline(&(StrokeStyle){ pen->stroke_width / 2, pen->style.join, pen->style.cap,
                                    pen->style.miter_limit, tolerance },
                    contours, &outline);
    pen->fill = pen->stroke;
    pen->style.fill_surface = pen->style.stroke_surface;
    pen->style.fill_rule = FB_NONZERO;
    pen->has_outline = false;
    pen->is_unlit = true;
    pen->style.sampler.texture = (FbTexture){};
    canvas_draw_contours(c, &outline, caller);
}

void canvas_stroke_contours(FbCanvas *c, const Contours *contours, const char *caller)
{
    g_auto(Contours) dashed = {};
    if (c->pen.dash) {
        dash_contours(c, contours, &dashed, caller);
        contours = &dashed;
    }
    Pen pen = c->pen;
    c->pen.fill.a = 0;
    c->pen.has_outline = true;
    if (contours->points.count > 0)
        (is_distorted(c) ? fill_outline : canvas_draw_contours)(c, contours, caller);
    c->pen = pen;
}

// ---- Polylines ----

static const Vertex *vertex_of(const Mesh *mesh, const Polyline *line, uint32_t index)
{
    g_assert(line->index_count > 0);
    return &mesh->vertices
                .items[mesh->indices.items[line->first_index + index % line->index_count]];
}

// Contours have one colour, and no z.
static bool is_flat_and_plain(const Mesh *mesh, FbColor stroke)
{
    array_each (line, &mesh->polylines) {
        for (uint32_t i = 0; i < line->index_count; i++) {
            const Vertex *vertex = vertex_of(mesh, line, i);
            if (vertex->position.z != 0 ||
                (line->kind == POLYLINE_LINE && !color_equal(vertex->color, stroke)))
                return false;
        }
    }
    return true;
}

static void dash_polyline(Dasher *dasher, const Mesh *mesh, const Polyline *line, Mesh *dashed)
{
    dasher->points.count = 0;
    for (uint32_t i = 0; i < line->index_count; i++)
        array_push(&dasher->points, vertex_of(mesh, line, i)->position);
    if (!dasher_cut(dasher, line->closed)) {
        mesh_add_polyline(dashed, line->kind, line->closed, dashed->vertices.count,
                          line->index_count, 1);
        for (uint32_t i = 0; i < line->index_count; i++)
            array_push(&dashed->vertices, *vertex_of(mesh, line, i));
        return;
    }
    array_each (stop, &dasher->dashes.stops) {
        if (stop->starts_dash)
            mesh_add_polyline(dashed, line->kind, false, dashed->vertices.count, 1, 1);
        else
            mesh_extend_polyline(dashed, dashed->vertices.count);
        FbColor color = fb_mix(vertex_of(mesh, line, stop->step)->color,
                               vertex_of(mesh, line, stop->step + 1)->color, stop->along);
        array_push(&dashed->vertices, (Vertex){ stop_position(dasher, stop), .color = color });
    }
    mesh_require_size(dashed->vertices.count);
}

static void stroke_polylines(FbCanvas *c, const Mesh *mesh, const char *caller)
{
    if (is_flat_and_plain(mesh, c->pen.stroke)) {
        g_auto(Contours) contours = {};
        array_each (line, &mesh->polylines) {
            contours_begin(&contours);
            for (uint32_t i = 0; i < line->index_count; i++) {
                FbVec3 at = vertex_of(mesh, line, i)->position;
                contours_add(&contours, at.x, at.y, line->kind >= POLYLINE_CURVE);
            }
            array_last(&contours.contours)->is_closed = line->closed;
        }
        canvas_stroke_contours(c, &contours, caller);
        return;
    }
    Dasher dasher = { c, .caller = caller };
    Mesh dashed = {};
    array_each (line, &mesh->polylines)
        dash_polyline(&dasher, mesh, line, &dashed);
    if (dashed.vertices.count > 0)
        canvas_draw_colored(c, &dashed);
    mesh_free(&dashed);
    dasher_free(&dasher);
}

void canvas_draw_styled(FbCanvas *c, Mesh *mesh, const char *caller)
{
    size_t line_count = mesh->polylines.count;
    if (line_count == 0 || !canvas_stroke_is_styled(c)) {
        canvas_draw_colored(c, mesh);
        return;
    }
    mesh->polylines.count = 0;
    if (mesh->triangles.count > 0)
        canvas_draw_colored(c, mesh);
    mesh->polylines.count = line_count;
    stroke_polylines(c, mesh, caller);
}
