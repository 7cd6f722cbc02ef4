#include "raster/items.h"

#include "raster/faces.h"
#include "raster/marks.h"
#include "raster/masks.h"
#include "raster/strokes.h"

static void add_contours(Builder *builder, const Contours *contours, IndexRange range)
{
    const ItemView *seen = &builder->seen;
    if (item_is_filled(seen)) {
        mask_begin(builder);
        coverage_add_contours(&builder->coverage, &builder->view->projection, seen->model, contours,
                              range);
        mask_finish(builder, PAINT_FILL, builder_fill_color(builder, builder_fill_flags(builder)),
                    seen->style->fill_rule, builder->plane);
    }
    if (item_is_stroked(seen))
        strokes_add_contours(builder, contours, range);
}

static int ellipse_sides(const Builder *builder)
{
    const Projection *projection = &builder->view->projection;
    Sphere bounds = builder->seen.bounds;
    float distance = MAX(-bounds.center.z - bounds.radius, bounds.radius / 16);
    float pixels =
        bounds.radius * projection->focal / projection_divisor(projection, MAX(distance, FLT_MIN));
    return unit_segments(MAX(unit_detail(pixels, 0.03f), 1));
}

// An ellipse or a rectangle that is not a mark.
static void add_shape(Builder *builder)
{
    const Item *item = builder->seen.item;
    bool is_round = item->kind == ITEM_ELLIPSE;
    int sides = is_round ? ellipse_sides(builder) : 4;
    double radius = unit_polygon_radius(sides), x = is_round ? radius : 1, y = !is_round;
    double cosine = is_round ? cos(2 * G_PI / sides) : 0,
           sine = is_round ? sin(2 * G_PI / sides) : 1;
    contours_clear(&builder->shape);
    contours_begin(&builder->shape);
    for (int i = 0; i < sides; i++) {
        contours_add(&builder->shape, (float)(item->box.x + x * item->box.half_width),
                     (float)(item->box.y + y * item->box.half_height), is_round);
        double next_x = x * cosine - y * sine;
        y = x * sine + y * cosine;
        x = next_x;
    }
    contours_close(&builder->shape);
    add_contours(builder, &builder->shape, (IndexRange){ 0, 1 });
}

// In painter's order a solid still hides its own far side.
static bool hides_itself(const Builder *builder)
{
    const ItemView *seen = &builder->seen;
    if (builder->view->pass.list->order != FB_ORDER_PAINTER || seen->is_flat ||
        !item_is_filled(seen))
        return false;
    bool is_opaque = seen->item->fill.a == 1 && !seen->style->clip && !seen->style->fill_surface &&
                     seen->style->blend == FB_BLEND_OVER &&
                     !view_texture_is_translucent(builder->view, seen->style);
    return !(builder->mesh.flags & MESH_CONVEX && is_opaque) || item_is_stroked(seen);
}

static void place_mesh(Builder *builder)
{
    enum { LARGE = 1 << 15 };
    size_t count = builder->mesh.vertices.count;
    PlacedMesh *placed = builder->placed = count < LARGE ? &builder->small : &builder->large;
    if (placed->item == builder->seen.item && placed->view_serial == builder->view->serial)
        return;
    placed->item = builder->seen.item;
    placed->view_serial = builder->view->serial;
    placed->fixed_points.count = placed->blocks.count = 0;
    array_resize(&placed->positions, count);
    const mat4s model_view = builder->seen.model_view;
    for (size_t i = 0; i < count; i++)
        placed->positions.items[i] =
            transform_point(&model_view, builder->mesh.vertices.items[i].position);
}

static void add_mesh(Builder *builder)
{
    const ItemView *seen = &builder->seen;
    builder->mesh = store_mesh(builder->view->pass.list->tables->meshes, seen->item->mesh);
    if (hides_itself(builder)) {
        builder->depth_group = ++builder->stream.groups;
        builder->is_layered = true;
    }
    place_mesh(builder);
    if (item_is_filled(seen) && !mark_add_image(builder))
        faces_add(builder);
    if (item_is_stroked(seen))
        strokes_add(builder);
    if (builder->depth_group)
        stream_flush(&builder->stream);
}

static void add_item(Builder *builder, const Item *item, const ItemPlace *place)
{
    const View *view = builder->view;
    view_item(view, item, &builder->seen);
    const SharedPlane *shared =
        place->plane ? &view->planes.planes.items[place->plane - 1] : nullptr;
    builder->place = place;
    builder->shares_plane = shared && shared->shape_count > 1;
    builder->plane = builder->shares_plane   ? &shared->plane
                     : builder->seen.is_flat ? &builder->seen.plane
                                             : nullptr;
    builder->is_layered = view->pass.list->order == FB_ORDER_DEPTH;
    builder->depth_group = 0;
    if (item->kind == ITEM_MESH)
        add_mesh(builder);
    else if (item->kind == ITEM_LINE)
        strokes_add(builder);
    else if (item->kind == ITEM_CONTOURS)
        add_contours(builder, &view->pass.list->tables->contours, item->contours);
    else if (!mark_add_shape(builder))
        add_shape(builder);
}

static void choose_items(Builder *builder, int top, int bottom)
{
    const View *view = builder->view;
    int first_row = top >> TILE_SHIFT, end_row = (bottom + TILE_SIDE - 1) >> TILE_SHIFT;
    size_t count = 0;
    array_reserve(&builder->chosen, view->places.count);
    for (uint32_t i = 0; i < view->places.count; i++) {
        const ItemPlace *place = &view->places.items[i];
        builder->chosen.items[count] = i;
        count += (place->rows.end > first_row) & (place->rows.first < end_row) &
                 !(view->pass.part == PART_SOLID && place->is_faint);
    }
    builder->chosen.count = count;
}

// The items of a few rows lie scattered among the rest, so each would be a wait for memory.
INLINE void fetch_ahead(const Builder *builder, size_t index)
{
    enum { AHEAD = 8 };
    const DrawList *list = builder->view->pass.list;
    if (index + 2 * AHEAD >= builder->chosen.count)
        return;
    const Item *far = &list->items.items[builder->chosen.items[index + 2 * AHEAD]],
               *near = &list->items.items[builder->chosen.items[index + AHEAD]];
    __builtin_prefetch(far);
    __builtin_prefetch(&far->box.half_height);
    __builtin_prefetch(near->kind == ITEM_LINE
                           ? (const void *)&list->tables->points.items[near->points.first]
                           : &list->tables->matrices.items[near->matrix]);
}

bool items_build(Builder *builder, const View *view, int top, int bottom, float *progress)
{
    enum { BETWEEN_CHECKS = 1 << 12 }; // a mesh may stop short, so each is checked
    size_t checked = 0;
    stream_begin(&builder->stream, view, top, bottom);
    builder->view = view;
    builder->grid = sample_grid(&builder->stream);
    builder->seen.model = nullptr;
    choose_items(builder, top, bottom);
    for (size_t i = 0; i < builder->chosen.count; i++) {
        fetch_ahead(builder, i);
        uint32_t item = builder->chosen.items[i];
        add_item(builder, &view->pass.list->items.items[item], &view->places.items[item]);
        size_t added = builder->stream.slots.count + builder->stream.masks.count - checked;
        checked += added > BETWEEN_CHECKS ? added : 0;
        if ((added > BETWEEN_CHECKS || builder->seen.traits) && stream_is_full(&builder->stream)) {
            *progress = (float)(i + 1) / (float)builder->chosen.count;
            return false;
        }
    }
    stream_flush(&builder->stream);
    return true;
}
