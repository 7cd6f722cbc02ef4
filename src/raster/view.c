#include "raster/view.h"

#include "resource/texture.h"

INLINE void find_bounds(const View *view, const Item *item, ItemView *seen)
{
    const mat4s *model = &view->pass.list->tables->matrices.items[item->matrix];
    if (model != seen->model) {
        seen->model = model;
        seen->model_view = glms_mat4_mul(view->projection.view, *model);
        seen->stretch = matrix_stretch(&seen->model_view);
    }
    seen->bounds =
        sphere_stretch(item_bounds(view->pass.list, item), &seen->model_view, seen->stretch);
}

void view_item(const View *view, const Item *item, ItemView *seen)
{
    const DrawList *list = view->pass.list;
    const mat4s *model = &list->tables->matrices.items[item->matrix];
    bool keeps_plane = model == seen->model && seen->is_flat && !seen->traits &&
                       item->kind != ITEM_MESH && seen->plane.faces_eye;
    find_bounds(view, item, seen);
    seen->item = item;
    seen->style = view_style(view, item->style);
    seen->traits =
        item->kind == ITEM_MESH ? store_traits(list->tables->meshes, item->mesh) : nullptr;
    seen->is_flat = seen->traits ? !is_zero(seen->traits->plane_normal) : item->kind != ITEM_LINE;
    if (seen->is_flat && keeps_plane)
        seen->plane.bounds = seen->bounds;
    else if (seen->is_flat)
        seen->plane = plane_make(
            &view->projection, model, seen->traits ? seen->traits->plane_point : fb_vec3(0, 0, 0),
            seen->traits ? seen->traits->plane_normal : fb_vec3(0, 0, 1), seen->bounds);
}

bool view_texture_is_translucent(const View *view, const Style *style)
{
    FbTexture texture = style->sampler.texture;
    return texture.id &&
           (texture.id & TEXTURE_IS_TARGET || texture_find(view->resources, texture)->translucent);
}

vec2s view_texels(const View *view, const Style *style)
{
    FbTexture handle = style->sampler.texture;
    if (handle.id & TEXTURE_IS_TARGET || style->sampler.filter != FB_FILTER_SMOOTH)
        return (vec2s){ { 1e20f, 1e20f } };
    const Image *image = &texture_find(view->resources, handle)->image;
    return (vec2s){ { (float)image->width, (float)image->height } };
}

static bool surface_is_translucent(const View *view, uint32_t number)
{
    return number && list_surface(view->pass.list, number)->flags & SURFACE_TRANSLUCENT;
}

typedef struct {
    float least, most;
} AlphaRange;

static AlphaRange alpha_range(const View *view, const ItemView *seen)
{
    const Item *item = seen->item;
    const Style *style = seen->style;
    AlphaRange vertices = seen->traits
                              ? (AlphaRange){ seen->traits->least_alpha, seen->traits->most_alpha }
                              : (AlphaRange){ 1, 1 };
    AlphaRange range = { 1, 0 };
    if (item_is_filled(seen)) {
        bool varies = view_texture_is_translucent(view, style) ||
                      surface_is_translucent(view, style->fill_surface);
        range = (AlphaRange){ varies ? 0 : item->fill.a * vertices.least,
                              item->fill.a * vertices.most };
    }
    if (item_is_stroked(seen)) {
        bool varies = surface_is_translucent(view, style->stroke_surface);
        if (seen->traits && !seen->traits->has_lines) // outlines do not take the vertices' colours
            vertices = (AlphaRange){ 1, 1 };
        range.least = MIN(range.least, varies ? 0 : item->stroke.a * vertices.least);
        range.most = MAX(range.most, item->stroke.a * vertices.most);
    }
    return range;
}

static void join_plane(View *view, const ItemView *seen, Layer layer, ItemPlace *place)
{
    place->plane = plane_set_join(&view->planes, &seen->plane);
    SharedPlane *shared = &view->planes.planes.items[place->plane - 1];
    place->layer = (uint8_t)(shared->layer = MAX(shared->layer, (int)layer));
    // A shape can tie with itself: its outline with its fill, or one of its colours with another.
    shared->shape_count += (item_is_filled(seen) && item_is_stroked(seen)) ||
                           (seen->traits && !seen->traits->one_color);
}

// A large box is often a wall or a floor, which strokes must keep to their side of.
static void add_wall(View *view, const ItemView *seen)
{
    const Projection *projection = &view->projection;
    float pixels = seen->bounds.radius * projection->focal /
                   projection_divisor(projection, fb_length(seen->bounds.center));
    if (pixels < (float)projection->size.height / 8)
        return;
    Mesh mesh = store_mesh(view->pass.list->tables->meshes, seen->item->mesh);
    if (mesh.triangles.count != 12 || !(mesh.flags & MESH_SOLID))
        return;
    const Triangle *largest = nullptr;
    float most = 0, sign = matrix_mirrors(&seen->model_view) ? -1 : 1;
    array_each (triangle, &mesh.triangles) {
        FbVec3 at[3];
        for (int i = 0; i < 3; i++)
            at[i] = transform_point(&seen->model_view,
                                    mesh.vertices.items[triangle->corner[i]].position);
        FbVec3 ray = projection->perspective ? fb_normalize(at[0]) : fb_vec3(0, 0, -1);
        float area = -sign * fb_dot(face_normal(at[0], at[1], at[2]), ray);
        largest = area > most ? triangle : largest;
        most = MAX(most, area);
    }
    if (!largest)
        return;
    Plane plane =
        plane_make(projection, seen->model, mesh.vertices.items[largest->corner[0]].position,
                   fb_normalize(mesh_face_normal(&mesh, largest)), seen->bounds);
    uint32_t number = plane_set_join(&view->planes, &plane);
    view->planes.planes.items[number - 1].shape_count--; // its own depths stay a solid's
}

static void place_item(View *view, const ItemView *seen, ItemPlace *place)
{
    const Item *item = seen->item;
    const RasterPass *pass = &view->pass;
    bool is_stroked = item_is_stroked(seen);
    float half_width = is_stroked ? item->stroke_width * pass->pixel_scale / 2 : 0;
    // Room for a miter or a square cap, for coverage, and for the samples' shift.
    float margin =
        half_width * (item->kind == ITEM_LINE ? 1.5f : MAX(seen->style->miter_limit, 1.5f)) + 2;
    TileRows rows = projection_rows(&view->projection, seen->bounds, margin);
    *place = (ItemPlace){ .rows = { 0, 0 } };
    if (rows.end == 0 || !(is_stroked || item_is_filled(seen)) ||
        (pass->output != RASTER_COLOR && !style_has_body(pass->list, seen->style)))
        return;

    place->rows = rows;
    AlphaRange alpha = alpha_range(view, seen);
    bool is_added = seen->style->blend == FB_BLEND_ADD,
         is_translucent = alpha.least < 1 || is_added;
    place->is_faint = alpha.most < 0.25f && pass->list->order != FB_ORDER_PAINTER;
    if (half_width <= SEGMENT_MAX_HALF_WIDTH)
        view->widest_segment = MAX(view->widest_segment, half_width);
    view->has_faint |= place->is_faint;
    view->has_translucent |= is_translucent;
    view->has_added |= is_added;
    view->has_slanted_marks |= seen->is_flat ? !seen->traits && !seen->plane.faces_eye
                                             : is_stroked && seen->bounds.radius > 0;
    // Layers of alpha a leave an error of up to 1 / 2a levels, and coverage can be any alpha.
    view->blends_deep |=
        is_added || (alpha.least < 0.25f && style_has_body(pass->list, seen->style)) ||
        !seen->traits || seen->style->clip ||
        (is_stroked && (half_width < 0.25f || pass->list->order == FB_ORDER_PAINTER));
    if (seen->is_flat && pass->list->order != FB_ORDER_PAINTER)
        join_plane(view, seen,
                   is_translucent || seen->style->clip ? LAYER_TRANSLUCENT
                   : seen->traits                      ? LAYER_FILLS
                                                       : LAYER_MARKS,
                   place);
}

static float farthest_depth(const View *view)
{
    const DrawList *list = view->pass.list;
    float farthest = 2 * view->projection.nearest;
    ItemView seen = {};
    array_each (item, &list->items) {
        find_bounds(view, item, &seen);
        farthest = MAX(farthest, seen.bounds.radius - seen.bounds.center.z);
    }
    return 1.01f * farthest;
}

void view_begin(View *view, const RasterPass *pass, const Resources *resources)
{
    view->serial++;
    view->pass = *pass;
    view->resources = resources;
    view->projection = projection_make(pass);
    if (!view->projection.perspective)
        view->projection.farthest = pass->camera->farthest ?: farthest_depth(view);
    view->has_faint = view->has_translucent = view->has_added = view->has_slanted_marks =
        view->blends_deep = false;
    view->widest_segment = 0;
    plane_set_clear(&view->planes);
    array_resize(&view->places, pass->list->items.count);

    ItemView seen = {};
    const Item *last_solid = nullptr;
    unsigned level = 0;
    for (size_t i = 0; i < view->places.count; i++) {
        const Item *item = &pass->list->items.items[i];
        view_item(view, item, &seen);
        place_item(view, &seen, &view->places.items[i]);
        if (!seen.traits || seen.is_flat)
            continue;
        // Faces of two solids that look alike may tie unseen. Where they differ, one must win.
        level += last_solid &&
                 (last_solid->style != item->style || !color_equal(last_solid->fill, item->fill));
        view->places.items[i].level = (uint8_t)(level % SOLID_LEVELS);
        last_solid = item;
        if (seen.traits->faceted && view->places.items[i].rows.end &&
            pass->list->order != FB_ORDER_PAINTER)
            add_wall(view, &seen);
    }
    plane_set_find_largest(&view->planes);
}
