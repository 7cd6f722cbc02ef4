#include "canvas/canvas.h"

void canvas_reset_pen(FbCanvas *c)
{
    c->pen = (Pen){ .matrix = GLMS_MAT4_IDENTITY_INIT, .stroke = COLOR_WHITE, .stroke_width = 1 };
    fb_fill(c, COLOR_WHITE);
    c->pen.tint = COLOR_WHITE;
    c->pen.style.material.shininess = 1;
    c->pen.style.miter_limit = 4; // as in SVG
}

void canvas_require_frame(const FbCanvas *c, const char *caller)
{
    if (c->is_recording)
        die("%s belongs to the frame, and cannot be recorded in a mesh", caller);
}

void canvas_require_no_shape(const FbCanvas *c, const char *caller)
{
    if (c->shape.is_open)
        die("%s came between fb_begin and fb_end", caller);
}

void canvas_require_balanced(const FbCanvas *c)
{
    if (c->shape.is_open)
        die("fb_begin has no matching fb_end");
    if (c->stack.count > 0 && c->pen.style.clip != c->stack.items[0].style.clip)
        die("a clip was left open: the fb_push before it has no matching fb_pop");
    if (c->stack.count > 0)
        die("fb_push has no matching fb_pop");
}

DrawList *canvas_begin_list(FbCanvas *c)
{
    if (c->lists_in_use == c->lists.count)
        array_push(&c->lists, g_new0(DrawList, 1));
    DrawList *list = c->lists.items[c->lists_in_use++];
    const DrawList *last =
        c->list ? c->list : &(DrawList){ .camera.view = GLMS_MAT4_IDENTITY_INIT };
    *list = (DrawList){ last->camera, last->fog, .order = last->order, .items = list->items,
                        .tables = &c->tables };
    list->items.count = 0;
    return c->list = list;
}

void canvas_begin_frame(FbCanvas *c, Viewpoint viewpoint)
{
    resources_enter(scene_resources(), STAGE_DRAW);
    c->tables.meshes = c->meshes = mesh_store_of(scene_resources());
    store_begin_frame(c->meshes);
    draw_tables_clear(&c->tables);
    c->viewpoint = viewpoint;
    c->stack.count = c->lists_in_use = 0;
    c->shape.is_open = false;
    c->last_torus.mesh = (FbMesh){};
    c->list = nullptr;
    canvas_begin_list(c);
    canvas_reset_pen(c);
    fb_no_lights(c);
    fb_camera(c, (FbCamera){});
    *store_open_recordings(c->meshes) = 0;
}

const DrawList *canvas_end_frame(FbCanvas *c)
{
    canvas_require_balanced(c);
    if (*store_open_recordings(c->meshes) > 0)
        die("fb_mesh_begin has no matching fb_mesh_end");
    return c->list;
}

void canvas_free(FbCanvas *c)
{
    array_each (list, &c->lists) {
        array_free(&(*list)->items);
        g_free(*list);
    }
    array_free(&c->lists);
    array_free(&c->stack);
    array_free(&c->to_smooth);
    contours_free(&c->spare_contours);
    draw_tables_free(&c->tables);
    mesh_free(&c->shape.mesh);
    mesh_free(&c->recorded);
}

void fb_background(FbCanvas *c, FbColor color)
{
    canvas_require_frame(c, __func__);
    require_finite_color(color, __func__);
    if (c->list->items.count > 0)
        die("%s must come before anything is drawn", __func__);
    c->list->background = color;
}

void fb_fog(FbCanvas *c, FbColor color, float start, float end)
{
    canvas_require_frame(c, __func__);
    require_finite_color(color, __func__);
    require_finite(start + end, __func__);
    if (start >= end)
        die("%s must start nearer than it ends, not at %g and %g", __func__, start, end);
    c->list->fog = (Fog){ color_vector(color), start, end };
}

float fb_width(const FbCanvas *c)
{
    canvas_require_frame(c, __func__);
    return c->viewpoint.width;
}

float fb_height(const FbCanvas *c)
{
    canvas_require_frame(c, __func__);
    return c->viewpoint.height;
}

void fb_order(FbCanvas *c, FbOrder order)
{
    canvas_require_frame(c, __func__);
    require_choice(order, FB_ORDER_PAINTER, __func__);
    c->list->order = order;
}

void fb_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    die("%s", message);
}
