#include "model/primitive.h"

#include "base/error.h"

#include <math.h>

const int ATTRIBUTE_WIDTHS[ATTRIBUTE_COUNT] = { 3, 3, 4, 2, 2, 4 };

static void attributes_free(Attributes *attributes)
{
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        g_clear_pointer(&attributes->of[i], g_free);
}

void primitive_free(Primitive *primitive)
{
    attributes_free(&primitive->attributes);
    array_each (target, &primitive->morph_targets)
        attributes_free(target);
    array_free(&primitive->morph_targets);
    array_free(&primitive->indices);
    g_clear_pointer(&primitive->influences, g_free);
}

// The items at `sources`.
static void *gather(const void *items, size_t item_size, const uint32_t *sources, size_t count)
{
    char *gathered = items ? g_malloc_n(count + 1, item_size) : nullptr;
    for (size_t i = 0; gathered && i < count; i++)
        memcpy(gathered + i * item_size, (const char *)items + sources[i] * item_size, item_size);
    return gathered;
}

static Attributes gather_attributes(const Attributes *all, const uint32_t *sources, size_t count)
{
    Attributes some;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        some.of[i] = gather(all->of[i], ATTRIBUTE_WIDTHS[i] * sizeof(float), sources, count);
    return some;
}

// Numbers the vertices in the order of their first use, which also suits the processor's cache.
Primitive primitive_extract(const Primitive *whole, size_t first, size_t count, uint32_t *scratch)
{
    Primitive piece = { whole->topology, .influence_count = whole->influence_count,
                        .material = whole->material, .solid = whole->solid };
    memcpy(piece.origin, whole->origin, sizeof piece.origin);
    g_autofree uint32_t *sources = g_new0(uint32_t, count + 1);
    array_resize(&piece.indices, count);
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t vertex = whole->indices.items[first + i];
        if (!scratch[vertex]) {
            sources[used] = vertex;
            scratch[vertex] = (uint32_t)++used;
        }
        piece.indices.items[i] = scratch[vertex] - 1;
    }
    for (size_t i = 0; i < used; i++)
        scratch[sources[i]] = 0;
    piece.vertex_count = used;
    piece.attributes = gather_attributes(&whole->attributes, sources, used);
    array_each (target, &whole->morph_targets)
        array_push(&piece.morph_targets, gather_attributes(target, sources, used));
    piece.influences =
        gather(whole->influences, whole->influence_count * sizeof(Influence), sources, used);
    return piece;
}

static void zero_what_is_not_finite(Attributes *attributes, size_t vertex_count)
{
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        float *values = attributes->of[i];
        for (size_t k = 0; values && k < vertex_count * ATTRIBUTE_WIDTHS[i]; k++)
            values[k] = isfinite(values[k]) ? values[k] : 0;
    }
}

// Only where the piece is small beside its distance from the origin; the subtraction is then exact.
static void move_to_origin(Primitive *primitive)
{
    enum { FAR = 16 };
    float *positions = primitive->attributes.of[ATTRIBUTE_POSITION];
    float reach = 0;
    for (size_t i = 0; i < 3 * primitive->vertex_count; i++)
        reach = MAX(reach, fabsf(positions[i] - positions[i % 3]));
    for (size_t axis = 0; axis < 3 && primitive->vertex_count > 0; axis++) {
        float first = positions[axis];
        if (fabsf(first) <= FAR * reach)
            continue;
        primitive->origin[axis] += first;
        for (size_t i = 0; i < primitive->vertex_count; i++)
            positions[3 * i + axis] -= first;
    }
}

bool primitive_clean(Primitive *primitive, size_t *dropped)
{
    const float *positions = primitive->attributes.of[ATTRIBUTE_POSITION];
    uint32_t *indices = primitive->indices.items;
    size_t corners = primitive->topology, count = primitive_element_count(primitive), kept = 0;
    for (size_t element = 0; element < count; element++) {
        bool finite = true;
        for (size_t corner = 0; corner < corners; corner++) {
            size_t index = indices[element * corners + corner];
            if (index >= primitive->vertex_count)
                return fail("a mesh uses vertex %zu, but has only %zu", index,
                            primitive->vertex_count);
            const float *at = positions + 3 * index;
            finite &= isfinite(at[0]) && isfinite(at[1]) && isfinite(at[2]);
            indices[kept * corners + corner] = (uint32_t)index;
        }
        kept += finite;
    }
    *dropped += count - kept;
    g_autofree uint32_t *scratch = g_new0(uint32_t, primitive->vertex_count + 1);
    Primitive whole = *primitive;
    *primitive = primitive_extract(&whole, 0, kept * corners, scratch);
    primitive_free(&whole);
    zero_what_is_not_finite(&primitive->attributes, primitive->vertex_count);
    array_each (target, &primitive->morph_targets)
        zero_what_is_not_finite(target, primitive->vertex_count);
    move_to_origin(primitive);
    return true;
}

static uint64_t hash_vertex(const Attributes *attributes, size_t vertex)
{
    uint64_t hash = 0;
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        for (int k = 0; attributes->of[i] && k < ATTRIBUTE_WIDTHS[i]; k++) {
            float value = attributes->of[i][vertex * ATTRIBUTE_WIDTHS[i] + k] + 0.0f; // -0 is 0
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15U;
        }
    }
    return hash;
}

static bool same_vertex(const Attributes *attributes, size_t a, size_t b)
{
    for (int i = 0; i < ATTRIBUTE_COUNT; i++) {
        size_t width = ATTRIBUTE_WIDTHS[i];
        for (size_t k = 0; attributes->of[i] && k < width; k++) {
            if (attributes->of[i][a * width + k] != attributes->of[i][b * width + k])
                return false;
        }
    }
    return true;
}

// A slot holds 1 more than a vertex's number, under some bits of its hash that save most
// comparisons. Slots are fetched ahead of their turn, since the table is far larger than the cache.
void primitive_weld(Primitive *primitive)
{
    enum { AHEAD = 16, NUMBER_BITS = 27 };
    static_assert(PRIMITIVE_MAX_VERTICES < 1 << NUMBER_BITS, "a slot must hold a vertex's number");
    size_t count = primitive->vertex_count;
    if (primitive->influences || primitive->morph_targets.count > 0 ||
        count > PRIMITIVE_MAX_VERTICES)
        return;
    const Attributes *attributes = &primitive->attributes;
    size_t size = count + count / 4 + 1;
    g_autofree uint32_t *slots = g_new0(uint32_t, size), *first = g_new(uint32_t, count + 1);
    uint64_t hashes[AHEAD];
    for (size_t next = 0; next < count + AHEAD; next++) {
        if (next >= AHEAD) {
            size_t vertex = next - AHEAD, slot = (hashes[next % AHEAD] >> 32) * size >> 32;
            uint32_t tag = (uint32_t)hashes[next % AHEAD] >> NUMBER_BITS << NUMBER_BITS;
            while (slots[slot] && ((slots[slot] ^ tag) >> NUMBER_BITS ||
                                   !same_vertex(attributes, (slots[slot] ^ tag) - 1, vertex)))
                slot = slot + 1 < size ? slot + 1 : 0;
            if (!slots[slot])
                slots[slot] = tag | (uint32_t)(vertex + 1);
            first[vertex] = (slots[slot] ^ tag) - 1;
        }
        if (next < count) {
            hashes[next % AHEAD] = hash_vertex(attributes, next);
            __builtin_prefetch(&slots[(hashes[next % AHEAD] >> 32) * size >> 32]);
        }
    }
    array_each (index, &primitive->indices)
        *index = *index < count ? first[*index] : *index;
}
