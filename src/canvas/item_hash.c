#include "canvas/item_hash.h"

#include "base/hash.h"
#include "resource/texture.h"

#define HASH_RANGE(hash, array, range)                                                             \
    hash_bytes(hash, (range).count ? (array).items + (range).first : nullptr,                      \
               (range).count * sizeof *(array).items)

static uint64_t hash_matrix(uint64_t hash, const DrawTables *tables, uint32_t matrix)
{
    return hash_bytes(hash, &tables->matrices.items[matrix], sizeof(mat4s));
}

static uint64_t hash_contours(uint64_t hash, const Contours *contours, IndexRange range)
{
    for (uint32_t i = range.first; i < range.first + range.count; i++) {
        Contour contour = contours->contours.items[i];
        hash = HASH_RANGE(hash + contour.is_closed, contours->points, contour);
    }
    return hash;
}

static uint64_t hash_sampler(uint64_t hash, const ItemHasher *hasher, Sampler sampler)
{
    if (sampler.texture.id & RESOURCE_IS_TEMPORARY) {
        hash = hash_number(hash, texture_find(hasher->resources, sampler.texture)->key);
        sampler.texture.id = 0;
    }
    return hash_bytes(hash, &sampler, sizeof sampler);
}

static uint64_t hash_surface(uint64_t hash, const ItemHasher *hasher, uint32_t number)
{
    const DrawTables *tables = hasher->list->tables;
    const Surface *surface = list_surface(hasher->list, number);
    if (!surface)
        return hash_number(hash, 0);
    hash = hash_number(hash + surface->flags, (uintptr_t)surface->source);
    for (uint32_t i = 0; i < surface->samplers.count; i++)
        hash = hash_sampler(hash, hasher, tables->samplers.items[surface->samplers.first + i]);
    return HASH_RANGE(hash, tables->uniforms, surface->uniforms);
}

static uint64_t hash_style(const ItemHasher *hasher, const Style *style)
{
    const DrawTables *tables = hasher->list->tables;
    const Lighting *lighting = style_lighting(hasher->list, style);
    uint64_t hash = hash_bytes(hasher->setting, lighting, lighting ? sizeof *lighting : 0);
    hash = hash_sampler(hash, hasher, style->sampler);
    hash = hash_surface(hash, hasher, style->fill_surface);
    hash = hash_surface(hash, hasher, style->stroke_surface);
    for (uint32_t number = style->clip; number;) {
        const Clip *clip = &tables->clips.items[number - 1];
        hash = hash_matrix(hash + clip->rule, tables, clip->matrix);
        hash = hash_contours(hash, &tables->contours, clip->contours);
        number = clip->parent;
    }
    Style rest = *style;
    rest.sampler = (Sampler){};
    rest.lighting = rest.fill_surface = rest.stroke_surface = rest.clip = 0;
    return hash_bytes(hash, &rest, sizeof rest);
}

uint64_t item_hash(ItemHasher *hasher, const Item *item)
{
    const DrawTables *tables = hasher->list->tables;
    const Style *style = &tables->styles.items[item->style];
    if (style != hasher->last_style)
        hasher->last_style_hash = hash_style(hasher, hasher->last_style = style);
    uint64_t hash = hash_matrix(hasher->last_style_hash, tables, item->matrix);
    Item rest = *item;
    rest.style = rest.matrix = 0;
    if (item->kind == ITEM_MESH)
        hash = hash_number(hash, store_mesh_hash(tables->meshes, item->mesh));
    else if (item->kind == ITEM_LINE)
        hash = HASH_RANGE(hash, tables->points, item->points);
    else if (item->kind == ITEM_CONTOURS)
        hash = hash_contours(hash, &tables->contours, item->contours);
    if (item->kind != ITEM_ELLIPSE && item->kind != ITEM_RECT)
        memset(&rest.box, 0, sizeof rest.box);
    return hash_bytes(hash, &rest, sizeof rest);
}
