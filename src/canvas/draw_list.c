#include "canvas/draw_list.h"

#include "base/error.h"
#include "base/hash.h"

#define EACH_TABLE(X)                                                                              \
    X(matrices)                                                                                    \
    X(styles)                                                                                      \
    X(lightings)                                                                                   \
    X(points) X(contours.points) X(contours.contours) X(clips) X(surfaces) X(uniforms) X(samplers)

void contours_box(const Contours *contours, IndexRange range, vec2s *low, vec2s *high)
{
    const Contour *first = contours->contours.items + range.first, *last = first + range.count - 1;
    const ContourPoint *point = contours->points.items + first->first;
    const ContourPoint *end = contours->points.items + last->first + last->count;
    float left = point->x, right = left, bottom = point->y, top = bottom;
    for (; point < end; point++) {
        left = MIN(left, point->x);
        right = MAX(right, point->x);
        bottom = MIN(bottom, point->y);
        top = MAX(top, point->y);
    }
    *low = (vec2s){ { left, bottom } };
    *high = (vec2s){ { right, top } };
}

static Sphere sphere_around(FbVec3 low, FbVec3 high)
{
    return (Sphere){ fb_between(low, high, 0.5f), fb_length(fb_sub(high, low)) / 2 };
}

Sphere item_bounds(const DrawList *list, const Item *item)
{
    const DrawTables *tables = list->tables;
    if (item->kind == ITEM_MESH) {
        const MeshTraits *traits = store_traits(tables->meshes, item->mesh);
        return (Sphere){ traits->center, traits->radius };
    }
    if (item->kind == ITEM_LINE) {
        const FbVec3 *points = tables->points.items + item->points.first;
        vec3s low = to_cglm(points[0]), high = low;
        for (uint32_t i = 1; i < item->points.count; i++) {
            low = glms_vec3_minv(low, to_cglm(points[i]));
            high = glms_vec3_maxv(high, to_cglm(points[i]));
        }
        return sphere_around(from_cglm(low), from_cglm(high));
    }
    if (item->kind == ITEM_CONTOURS) {
        vec2s low, high;
        contours_box(&tables->contours, item->contours, &low, &high);
        return sphere_around(fb_vec3(low.x, low.y, 0), fb_vec3(high.x, high.y, 0));
    }
    FbVec3 half = { fabsf(item->box.half_width), fabsf(item->box.half_height), 0 };
    return (Sphere){ { item->box.x, item->box.y, 0 },
                     item->kind == ITEM_ELLIPSE ? MAX(half.x, half.y) : fb_length(half) };
}

Sphere sphere_transform(Sphere sphere, const mat4s *matrix)
{
    Sphere result = { transform_point(matrix, sphere.center),
                      sphere.radius > 0 ? 1.001f * matrix_stretch(matrix) * sphere.radius : 0 };
    if (!isfinite(fb_dot(result.center, result.center) + result.radius * result.radius))
        die("a shape is moved or scaled to infinity, or beyond the limit of 1e18 units");
    return result;
}

bool light_equal(const LightSource *a, const LightSource *b)
{
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what we mean
    return memcmp(a, b, sizeof *a) == 0;
}

bool lighting_casts_shadows(const Lighting *lighting)
{
    for (uint32_t i = 0; lighting && i < lighting->light_count; i++) {
        if (lighting->lights[i].casts_shadows)
            return true;
    }
    return false;
}

bool lighting_has_spot(const Lighting *lighting)
{
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        if (lighting->lights[i].rim_cosine > -1)
            return true;
    }
    return false;
}

const ShadowMap *list_shadow_map(const DrawList *list, const LightSource *light)
{
    array_each (map, &list->tables->shadow_maps) {
        if (map->list == list && light_equal(&map->light, light))
            return map;
    }
    return NULL;
}

void draw_list_each_texture(const DrawList *list, void (*visit)(FbTexture texture, void *context),
                            void *context)
{
    const DrawTables *tables = list->tables;
    array_each (item, &list->items) {
        if (item > list->items.items && item->style == item[-1].style)
            continue;
        const Style *style = &tables->styles.items[item->style];
        if (style->sampler.texture.id)
            visit(style->sampler.texture, context);
        for (int is_stroke = 0; is_stroke < 2; is_stroke++) {
            const Surface *surface =
                list_surface(list, is_stroke ? style->stroke_surface : style->fill_surface);
            for (uint32_t i = 0; surface && i < surface->samplers.count; i++)
                visit(tables->samplers.items[surface->samplers.first + i].texture, context);
        }
    }
}

static uint64_t tables_hash(const DrawTables *tables)
{
    uint64_t hash = store_frame_hash(tables->meshes);
#define HASH(table) hash = hash_bytes(hash, tables->table.items, array_bytes(&tables->table));
    EACH_TABLE(HASH)
    return hash;
}

uint64_t draw_list_hash(const DrawList *list)
{
    if (!list->tables->hash)
        list->tables->hash = tables_hash(list->tables);
    uint64_t hash = hash_number(list->tables->hash, list->order);
    hash = hash_bytes(hash, &list->camera, sizeof list->camera);
    hash = hash_bytes(hash, &list->fog, sizeof list->fog);
    hash = hash_bytes(hash, &list->background, sizeof list->background);
    return hash_bytes(hash, list->items.items, array_bytes(&list->items));
}

void draw_tables_clear(DrawTables *tables)
{
#define CLEAR(table) tables->table.count = 0;
    EACH_TABLE(CLEAR)
    tables->shadow_maps.count = tables->grounds.count = tables->caster_lists_in_use = 0;
    tables->hash = 0;
}

void draw_tables_free(DrawTables *tables)
{
#define FREE(table) array_free(&tables->table);
    EACH_TABLE(FREE)
    array_each (list, &tables->caster_lists) {
        array_free(&(*list)->items);
        g_free(*list);
    }
    array_free(&tables->caster_lists);
    array_free(&tables->shadow_maps);
    array_free(&tables->grounds);
}
