#include "canvas/canvas.h"

#include "canvas/normals.h"
#include "canvas/store.h"

static int open_recordings;

static void reset_pen(FbCanvas *c)
{
    c->pen = (Pen){ .matrix = GLMS_MAT4_IDENTITY_INIT, .line = PIXEL_WHITE, .stroke_width = 1 };
    fb_fill(c, fb_gray(1));
    c->pen.style.material.shininess = 1;
}

void canvas_require_frame(const FbCanvas *c, const char *caller)
{
    if (c->is_recording)
        die("%s belongs to the frame, and cannot be recorded in a mesh", caller);
}

void canvas_require_no_shape(const FbCanvas *c, const char *caller)
{
    if (c->sketch.is_open)
        die("%s came between fb_begin and fb_end", caller);
}

static void require_balanced(const FbCanvas *c)
{
    if (c->sketch.is_open)
        die("fb_begin has no matching fb_end");
    if (c->stack.count > 0)
        die("fb_push has no matching fb_pop");
}

void canvas_begin_frame(FbCanvas *c, Viewpoint viewpoint)
{
    store_enter(STAGE_DRAW);
    open_recordings = 0;
    c->viewpoint = viewpoint;
    c->stack.count = c->list.items.count = c->list.styles.count = c->list.lightings.count = 0;
    c->sketch.is_open = false;
    c->list.background = fb_alpha(fb_gray(0), 0);
    c->list.order = FB_ORDER_DEPTH;
    c->list.fog = (Fog){ 0 };
    reset_pen(c);
    fb_no_lights(c);
    fb_camera(c, (FbCamera){ 0 });
}

const DrawList *canvas_end_frame(FbCanvas *c)
{
    require_balanced(c);
    if (open_recordings > 0)
        die("fb_mesh_begin has no matching fb_mesh_end");
    return &c->list;
}

void canvas_free(FbCanvas *c)
{
    array_free(&c->stack);
    array_free(&c->list.items);
    array_free(&c->list.styles);
    array_free(&c->list.lightings);
    array_free(&c->to_smooth);
    mesh_free(&c->sketch.mesh);
    mesh_free(&c->recorded);
}

void fb_background(FbCanvas *c, FbColor color)
{
    canvas_require_frame(c, __func__);
    require_finite_color(color, __func__);
    if (c->list.items.count > 0)
        die("%s must come before anything is drawn", __func__);
    c->list.background = color;
}

void fb_fog(FbCanvas *c, FbColor color, float start, float end)
{
    canvas_require_frame(c, __func__);
    require_finite_color(color, __func__);
    require_finite(start + end, __func__);
    if (start >= end)
        die("%s must start nearer than it ends, not at %g and %g", __func__, start, end);
    c->list.fog = (Fog){ color_vector(color), start, end };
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
    c->list.order = order;
}

// ---- Adding to the list ----

static uint32_t current_style(FbCanvas *c)
{
    DrawList *list = &c->list;
    if (c->is_lit && c->lighting_changed) {
        array_push(&list->lightings, c->lighting);
        c->lighting_changed = false;
    }
    Style *style = &c->pen.style;
    style->lighting = c->is_lit ? (uint32_t)list->lightings.count : 0;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what we mean
    if (list->styles.count == 0 || memcmp(array_last(&list->styles), style, sizeof *style) != 0)
        array_push(&list->styles, *style);
    return (uint32_t)list->styles.count - 1;
}

static void add_item(FbCanvas *c, FbMesh mesh, const mat4s *model, Pixel fill, Pixel line)
{
    if (c->list.items.count == MAX_ITEMS)
        die("the frame has more than the limit of %d shapes", MAX_ITEMS);
    uint32_t style = current_style(c);
    array_push(&c->list.items, (Item){ *model, mesh.id, mesh.frame != 0, style, fill, line,
                                       c->pen.outline, c->pen.stroke_width, 0 });
}

// ---- Adding to a recording ----

// Smoothing waits until all the shapes that may meet are there.
static void apply_normals_style(FbCanvas *c, Mesh *mesh, size_t first_vertex)
{
    FbNormals normals = c->pen.style.normals;
    for (size_t i = first_vertex; normals != FB_NORMALS_GIVEN && i < mesh->vertices.count; i++) {
        if (normals == FB_NORMALS_FLAT)
            mesh->vertices.items[i].normal = fb_vec3(0, 0, 0);
        else if (is_zero(mesh->vertices.items[i].normal))
            array_push(&c->to_smooth, (uint32_t)i);
    }
}

static void record(FbCanvas *c, const Mesh *mesh, bool solid, const mat4s *model, Pixel fill,
                   Pixel line)
{
    size_t first = c->recorded.vertices.count;
    mesh_append(&c->recorded, mesh, model, fill, line);
    c->recorded_is_solid &= solid || mesh->triangles.count == 0;
    apply_normals_style(c, &c->recorded, first);
}

FbCanvas *fb_mesh_begin(void)
{
    FbCanvas *c = g_new0(FbCanvas, 1);
    c->is_recording = c->recorded_is_solid = true;
    reset_pen(c);
    open_recordings++;
    return c;
}

FbMesh fb_mesh_end(FbCanvas *recording)
{
    if (!recording->is_recording)
        die("%s takes the canvas that fb_mesh_begin gave", __func__);
    require_balanced(recording);
    normals_smooth(&recording->recorded, recording->to_smooth.items, recording->to_smooth.count);
    FbMesh mesh = store_add(&recording->recorded, recording->recorded_is_solid);
    canvas_free(recording);
    g_free(recording);
    open_recordings--;
    return mesh;
}

// ---- Either ----

// Draws a mesh that is in the store, through `model` in place of the current matrix.
static void canvas_draw(FbCanvas *c, FbMesh mesh, const mat4s *model)
{
    if (!c->is_recording) {
        add_item(c, mesh, model, c->pen.fill, c->pen.line);
        return;
    }
    Mesh view = store_mesh(mesh);
    bool filled = pixel_alpha(c->pen.fill) > 0;
    if (!filled)
        view.triangles.count = 0;
    record(c, &view, store_traits(mesh)->solid, model, filled ? c->pen.fill : PIXEL_WHITE,
           c->pen.line);
}

void canvas_draw_unit(FbCanvas *c, FbMesh mesh, FbVec3 center, FbVec3 size, const char *caller)
{
    canvas_require_no_shape(c, caller);
    require_finite_vector(fb_add(center, size), caller);
    mat4s model = glms_scale(glms_translate(c->pen.matrix, to_cglm(center)), to_cglm(size));
    canvas_draw(c, mesh, &model);
}

void canvas_draw_colored(FbCanvas *c, Mesh *mesh)
{
    if (c->is_recording) {
        record(c, mesh, false, &c->pen.matrix, PIXEL_WHITE, PIXEL_WHITE);
        return;
    }
    c->to_smooth.count = 0;
    apply_normals_style(c, mesh, 0);
    normals_smooth(mesh, c->to_smooth.items, c->to_smooth.count);
    add_item(c, store_add(mesh, false), &c->pen.matrix, PIXEL_WHITE, PIXEL_WHITE);
}

void fb_mesh(FbCanvas *c, FbMesh mesh)
{
    canvas_require_no_shape(c, __func__);
    store_require(mesh, __func__);
    canvas_draw(c, mesh, &c->pen.matrix);
}

void fb_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    die("%s", message);
}
