// Rectangles, ellipses and arcs.
#include "canvas/draw.h"
#include "canvas/gradient.h"
#include "canvas/path.h"
#include "canvas/stroke.h"

// Enough sides that none strays a twentieth of an output pixel from the curve.
static int circle_detail(const FbCanvas *c, float x, float y, float radius)
{
    enum { RECORDED_DETAIL = 9 }; // 128 sides
    if (c->is_recording)
        return RECORDED_DETAIL;
    float pixels = radius * canvas_pixels_per_unit(c, fb_vec3(x, y, 0), radius);
    return MAX(unit_detail(pixels + c->pen.stroke_width * c->viewpoint.pixel_scale / 2, 0.05f), 1);
}

// A plain shape is drawn by its exact coverage. Light and textures need a mesh's vertices.
static bool is_plain(const FbCanvas *c)
{
    if (c->is_recording)
        return false;
    const Style *style = &c->pen.style;
    const Surface *surface = list_surface(c->list, style->fill_surface);
    const uint32_t needs_mesh = SURFACE_READS_NORMAL | SURFACE_READS_UV | SURFACE_READS_EXTRAS;
    return c->pen.fill.a == 0 || !(c->lights.is_lit || style->sampler.texture.id ||
                                   (surface && surface->flags & needs_mesh));
}

static void add_box(FbCanvas *c, ItemKind kind, FbVec3 center, float half_width, float half_height,
                    const char *caller)
{
    canvas_require_no_shape(c, caller);
    require_finite(center.x + center.y + half_width + half_height, caller);
    Item *item = canvas_add_item(c, kind, &c->pen.matrix);
    item->box.x = center.x;
    item->box.y = center.y;
    item->box.half_width = fabsf(half_width);
    item->box.half_height = fabsf(half_height);
}

static bool has_styled_outline(const FbCanvas *c)
{
    return c->pen.has_outline && canvas_stroke_is_styled(c);
}

// The size that gives a unit shape its texture upright.
static FbVec3 upright(const FbCanvas *c, float width, float height)
{
    return fb_vec3(width, c->pen.y_down ? -height : height, 1);
}

// Coverage is the quickest way to draw a gradient, and leaves no hairline between whole pixels.
static bool is_gradient_on_pixels(const FbCanvas *c, FbBox box)
{
    if (!surface_gradient(list_surface(c->list, c->pen.style.fill_surface)))
        return false;
    ScreenMap map = canvas_screen_map(c);
    return screen_fits_pixels(&map, box);
}

// Rectangles may abut, and coverage would leave a hairline between them. An outline hides that.
static void draw_rect(FbCanvas *c, FbVec3 center, float width, float height, const char *caller)
{
    FbBox box = { center.x - width / 2, center.y - height / 2, width, height };
    if (has_styled_outline(c)) {
        g_auto(Path) path = {};
        path_add_rect(&path, box, 0);
        canvas_paint_path(c, &path, caller);
        return;
    }
    bool is_outlined = c->pen.has_outline && c->pen.stroke.a > 0 && c->pen.stroke_width > 0;
    if (is_plain(c) && (is_outlined || is_gradient_on_pixels(c, box)))
        add_box(c, ITEM_RECT, center, width / 2, height / 2, caller);
    else
        canvas_draw_unit(c, store_unit(c->meshes, UNIT_SQUARE, 0), center,
                         upright(c, width, height), caller);
}

void fb_rect(FbCanvas *c, float left, float bottom, float width, float height)
{
    draw_rect(c, fb_vec3(left + width / 2, bottom + height / 2, 0), width, height, __func__);
}

void fb_plane(FbCanvas *c, float width, float height)
{
    draw_rect(c, fb_vec3(0, 0, 0), width, height, __func__);
}

static void draw_ellipse(FbCanvas *c, float x, float y, float radius_x, float radius_y,
                         const char *caller)
{
    if (has_styled_outline(c)) {
        g_auto(Path) path = {};
        path_add_ellipse(&path, (FbPoint){ x, y }, (FbPoint){ fabsf(radius_x), fabsf(radius_y) });
        canvas_paint_path(c, &path, caller);
        return;
    }
    if (is_plain(c)) {
        add_box(c, ITEM_ELLIPSE, fb_vec3(x, y, 0), radius_x, radius_y, caller);
        return;
    }
    int detail = circle_detail(c, x, y, MAX(fabsf(radius_x), fabsf(radius_y)));
    canvas_draw_unit(c, store_unit(c->meshes, UNIT_DISC, detail), fb_vec3(x, y, 0),
                     upright(c, radius_x, radius_y), caller);
}

void fb_ellipse(FbCanvas *c, float x, float y, float radius_x, float radius_y)
{
    draw_ellipse(c, x, y, radius_x, radius_y, __func__);
}

void fb_circle(FbCanvas *c, float x, float y, float radius)
{
    draw_ellipse(c, x, y, radius, radius, __func__);
}

static void draw_slice(FbCanvas *c, FbPoint center, float radius, float start, float sweep)
{
    int sides = unit_segments(circle_detail(c, center.x, center.y, fabsf(radius)));
    size_t steps = (size_t)ceilf((float)sides * sweep / FB_TAU);
    Mesh *slice = &c->shape.mesh;
    mesh_clear(slice);
    array_push(&slice->vertices, (Vertex){ { 0, 0, 0 }, { 0, 0, 1 }, 0.5f, 0.5f, COLOR_WHITE });
    // A very short step at each end sets a cap square to the curve, so that arcs meet without a
    // gap.
    for (size_t i = 0; i <= steps + 2; i++) {
        float along = i == 0           ? 0
                      : i == steps + 2 ? (float)steps
                                       : fb_clamp((float)i - 1, 0.03f, (float)steps - 0.03f);
        array_push(&slice->vertices, unit_rim_vertex(start + sweep * along / (float)steps));
        if (i > 0)
            mesh_add_triangle(slice, 0, i, i + 1);
    }
    mesh_add_polyline(slice, POLYLINE_CURVE, false, 1, steps + 3, 1);
    canvas_draw_unit(c, store_add(c->meshes, slice), fb_vec3(center.x, center.y, 0),
                     upright(c, radius, radius), "fb_arc");
}

void fb_arc(FbCanvas *c, float x, float y, float radius, double from_angle, double to_angle)
{
    canvas_require_no_shape(c, __func__);
    require_finite((float)(from_angle + to_angle), __func__);
    float sweep = (float)fabs(to_angle - from_angle);
    float start = (float)fmod(MIN(from_angle, to_angle), 2 * G_PI);
    if (sweep > FB_TAU * (1 - 1e-5f)) {
        draw_ellipse(c, x, y, radius, radius, __func__);
        return;
    }
    if (sweep == 0)
        return;
    bool is_styled = has_styled_outline(c);
    c->pen.has_outline ^= is_styled;
    // The slice is turned over where y points down, so its angles must be too.
    draw_slice(c, (FbPoint){ x, y }, radius, c->pen.y_down ? -start - sweep : start, sweep);
    c->pen.has_outline ^= is_styled;
    if (is_styled) {
        g_auto(Path) curve = {};
        path_arc(&curve, &(Affine){ { radius, 0 }, { 0, radius }, { x, y } }, from_angle,
                 to_angle - from_angle);
        canvas_stroke_contours(c, canvas_flatten(c, &curve, __func__), __func__);
    }
}
