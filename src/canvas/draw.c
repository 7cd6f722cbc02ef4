#include "canvas/draw.h"

#include "canvas/recording.h"
#include "canvas/screen.h"
#include "mesh/normals.h"

#define INDEX_IN(table, value)                                                                     \
    ((table)->count == 0 || memcmp(array_last(table), value, sizeof *(value)) != 0                 \
         ? array_push(table, *(value))                                                             \
         : (void)0,                                                                                \
     (uint32_t)(table)->count - 1)

// NOLINTBEGIN(bugprone-suspicious-memory-comparison): equal bits are what we mean
uint32_t canvas_style_index(FbCanvas *c)
{
    LightState *lights = &c->lights;
    if (lights->is_lit && !lights->number)
        lights->number = 1 + INDEX_IN(&c->tables.lightings, &lights->lighting);
    c->pen.style.lighting = c->pen.is_unlit ? 0 : lights->number;
    return INDEX_IN(&c->tables.styles, &c->pen.style);
}

uint32_t canvas_matrix_index(FbCanvas *c, const mat4s *matrix)
{
    return INDEX_IN(&c->tables.matrices, matrix);
}
// NOLINTEND(bugprone-suspicious-memory-comparison)

Item *canvas_add_item(FbCanvas *c, ItemKind kind, const mat4s *matrix)
{
    DrawList *list = c->list;
    if (list->items.count == MAX_ITEMS)
        die("the frame has more than the limit of %d shapes", MAX_ITEMS);
    const Pen *pen = &c->pen;
    array_push(&list->items, (Item){ (uint16_t)kind, pen->has_outline, canvas_style_index(c),
                                     canvas_matrix_index(c, matrix), canvas_stroke_width(c),
                                     pen->fill, pen->stroke, .box = { 0, 0, 0, 0 } });
    return array_last(&list->items);
}

void canvas_draw_mesh(FbCanvas *c, FbMesh mesh, const mat4s *matrix)
{
    if (!c->is_recording) {
        canvas_add_item(c, ITEM_MESH, matrix)->mesh = store_id(mesh);
        return;
    }
    Mesh view = store_mesh(c->meshes, store_id(mesh));
    bool is_filled = c->pen.fill.a > 0;
    if (!is_filled)
        view.triangles.count = 0;
    recording_add(c, &view, matrix, is_filled ? c->pen.fill : COLOR_WHITE, c->pen.stroke);
}

void canvas_draw_unit(FbCanvas *c, FbMesh mesh, FbVec3 center, FbVec3 size, const char *caller)
{
    canvas_require_no_shape(c, caller);
    require_finite_vector(fb_add(center, size), caller);
    mat4s matrix = glms_scale(glms_translate(c->pen.matrix, to_cglm(center)), to_cglm(size));
    canvas_draw_mesh(c, mesh, &matrix);
}

void canvas_draw_colored(FbCanvas *c, Mesh *mesh)
{
    if (c->is_recording) {
        recording_add(c, mesh, &c->pen.matrix, COLOR_WHITE, COLOR_WHITE);
        return;
    }
    c->to_smooth.count = 0;
    recording_apply_normals(c, mesh, 0);
    normals_smooth(mesh, c->to_smooth.items, c->to_smooth.count);
    Item *item = canvas_add_item(c, ITEM_MESH, &c->pen.matrix);
    item->mesh = store_id(store_add(c->meshes, mesh));
    item->fill = COLOR_WHITE;
    if (c->shape.shape < FB_TRIANGLES)
        item->stroke = COLOR_WHITE;
}

void fb_mesh(FbCanvas *c, FbMesh mesh)
{
    canvas_require_no_shape(c, __func__);
    store_require(c->meshes, mesh, __func__);
    canvas_draw_mesh(c, mesh, &c->pen.matrix);
}

// Leaves out those with no points.
static IndexRange copy_contours(FbCanvas *c, const Contours *contours, const char *caller)
{
    canvas_require_frame(c, caller);
    canvas_require_no_shape(c, caller);
    Contours *table = &c->tables.contours;
    mesh_require_size(table->points.count + contours->points.count);
    IndexRange range = { (uint32_t)table->contours.count, 0 };
    array_each (contour, &contours->contours) {
        if (contour->count == 0)
            continue;
        array_push(&table->contours,
                   (Contour){ (uint32_t)table->points.count, contour->count, contour->is_closed });
        array_append(&table->points, contours->points.items + contour->first, contour->count);
        range.count++;
    }
    float sum = 0;
    array_each (point, &contours->points)
        sum += 0 * (point->x + point->y);
    require_finite(sum, caller);
    return range;
}

void canvas_draw_contours(FbCanvas *c, const Contours *contours, const char *caller)
{
    IndexRange range = copy_contours(c, contours, caller);
    if (range.count == 0)
        return;
    Item *item = canvas_add_item(c, ITEM_CONTOURS, &c->pen.matrix);
    item->contours = range;
    item->extent = (uint32_t)c->tables.extents.count;
    array_push(&c->tables.extents, contours_extent(&c->tables.contours, range));
}

void canvas_clip(FbCanvas *c, const Contours *contours, const char *caller)
{
    IndexRange range = copy_contours(c, contours, caller);
    Style *style = &c->pen.style;
    array_push(&c->tables.clips, (Clip){ style->clip, canvas_matrix_index(c, &c->pen.matrix), range,
                                         style->fill_rule });
    style->clip = (uint32_t)c->tables.clips.count;
}

uint32_t canvas_add_surface(FbCanvas *c, const SurfaceShader *shader, const char *caller)
{
    canvas_require_frame(c, caller);
    if (shader->uniform_count > SURFACE_MAX_UNIFORMS ||
        shader->sampler_count > SURFACE_MAX_TEXTURES)
        die("%s would pass the limit of %d uniforms or %d textures", caller, SURFACE_MAX_UNIFORMS,
            SURFACE_MAX_TEXTURES);
    DrawTables *tables = &c->tables;
    array_push(&tables->surfaces,
               (Surface){ shader->source,
                          shader->flags,
                          0,
                          { (uint32_t)tables->uniforms.count, (uint32_t)shader->uniform_count },
                          { (uint32_t)tables->samplers.count, (uint32_t)shader->sampler_count } });
    array_append(&tables->uniforms, shader->uniforms, shader->uniform_count);
    array_append(&tables->samplers, shader->samplers, shader->sampler_count);
    return (uint32_t)tables->surfaces.count;
}
