#include "canvas/draw_list.h"

#include "base/hash.h"

#define EACH_TABLE(X)                                                                              \
    X(matrices)                                                                                    \
    X(styles)                                                                                      \
    X(lightings)                                                                                   \
    X(points) X(contours.points) X(contours.contours) X(clips) X(surfaces) X(uniforms) X(samplers)

Extent contours_extent(const Contours *contours, IndexRange range)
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
    return (Extent){ { { left, bottom } }, { { right, top } } };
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

bool lighting_has_sharp_shadows(const Lighting *lighting)
{
    for (uint32_t i = 0; i < lighting->light_count; i++) {
        if (lighting->lights[i].casts_shadows && lighting->lights[i].softness == 0)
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
    return nullptr;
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
    tables->extents.count = tables->shadow_maps.count = tables->grounds.count =
        tables->caster_lists_in_use = 0;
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
    array_free(&tables->extents);
    array_free(&tables->shadow_maps);
    array_free(&tables->grounds);
}
