#include "canvas/path.h"

#include "canvas/draw.h"
#include "canvas/path_making.h"
#include "canvas/stroke.h"
#include "mesh/path_measure.h"

Flattening canvas_flattening(const FbCanvas *c, const ScreenMap *map, FbBox box)
{
    // A dash's ends are square to the step that they fall on, so those must follow more closely.
    float fineness = c->pen.has_outline && c->pen.dash ? 16 : 1;
    return (Flattening){ 1, .tolerance = screen_tolerance(map, box) / fineness,
                         .is_stroked = c->pen.has_outline };
}

Contours *canvas_spare_contours(FbCanvas *c, const char *caller)
{
    canvas_require_frame(c, caller);
    contours_clear(&c->spare_contours);
    return &c->spare_contours;
}

Contours *canvas_flatten(FbCanvas *c, const Path *path, const char *caller)
{
    Contours *contours = canvas_spare_contours(c, caller);
    ScreenMap map = canvas_screen_map(c);
    FbBox box = screen_is_affine(&map) ? (FbBox){} : path_bounds(path);
    Flattening how = canvas_flattening(c, &map, box);
    path_flatten(path, &how, contours);
    return contours;
}

static void mirror(FbCanvas *c, Contours *contours)
{
    array_each (point, &contours->points)
        point->y = -point->y;
    fb_scale(c, 1, -1, 1);
}

void canvas_paint_contours(FbCanvas *c, Contours *contours, const char *caller)
{
    // The top of a texture goes where y is greatest.
    bool is_mirrored = c->pen.y_down && c->pen.style.sampler.texture.id;
    bool is_styled = c->pen.has_outline && canvas_stroke_is_styled(c);
    if (is_mirrored)
        mirror(c, contours);
    c->pen.has_outline ^= is_styled;
    if (c->pen.fill.a > 0 || c->pen.has_outline)
        canvas_draw_contours(c, contours, caller);
    c->pen.has_outline ^= is_styled;
    if (is_styled)
        canvas_stroke_contours(c, contours, caller);
    if (is_mirrored)
        mirror(c, contours);
}

void canvas_paint_path(FbCanvas *c, const Path *path, const char *caller)
{
    canvas_paint_contours(c, canvas_flatten(c, path, caller), caller);
}

void fb_path(FbCanvas *c, FbPath path)
{
    canvas_paint_path(c, path_handle_find(path, __func__), __func__);
}

void fb_svg_path(FbCanvas *c, const char *data)
{
    g_auto(Path) path = {};
    path_require_data(&path, data, __func__);
    canvas_paint_path(c, &path, __func__);
}

void fb_rounded_rect(FbCanvas *c, float x, float y, float width, float height, float radius)
{
    require_finite(x + y + width + height, __func__);
    require_size(radius, __func__);
    g_auto(Path) path = {};
    path_add_rect(&path, (FbBox){ x, y, width, height }, radius);
    canvas_paint_path(c, &path, __func__);
}

void fb_bezier(FbCanvas *c, FbPoint from, FbPoint control1, FbPoint control2, FbPoint to)
{
    g_auto(Path) path = {};
    path_move_to(&path, from);
    path_cubic_to(&path, control1, control2, to);
    fb_push(c);
    fb_no_fill(c);
    c->pen.has_outline = true;
    canvas_paint_path(c, &path, __func__);
    fb_pop(c);
}

void fb_clip(FbCanvas *c, FbPath path)
{
    canvas_clip(c, canvas_flatten(c, path_handle_find(path, __func__), __func__), __func__);
}

void fb_clip_rect(FbCanvas *c, float x, float y, float width, float height)
{
    require_finite(x + y + width + height, __func__);
    g_auto(Path) path = {};
    path_add_rect(&path, (FbBox){ x, y, width, height }, 0);
    canvas_clip(c, canvas_flatten(c, &path, __func__), __func__);
}
