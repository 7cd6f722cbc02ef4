#include "raster/fragments.h"

#include "base/simd.h"

typedef float Vector __attribute__((vector_size(16)));
typedef int32_t Lanes __attribute__((vector_size(16)));

INLINE const uint32_t *corners_of(const VisibleTile *tile, uint32_t id)
{
    return tile->indices + tile->runs[(id >> ID_TRIANGLE_BITS) - 1].first_index +
           3 * (size_t)(id & ((1 << ID_TRIANGLE_BITS) - 1));
}

// Triangles that share a vertex share its normal, its colour and its place on the texture.
INLINE bool are_one_surface(const VisibleTile *tile, uint32_t first, uint32_t second)
{
    if ((first ^ second) >> ID_TRIANGLE_BITS)
        return false;
    const uint32_t *a = corners_of(tile, first), *b = corners_of(tile, second);
    bool shares = false;
    for (int i = 0; i < 3; i++)
        shares |= (a[i] == b[0]) | (a[i] == b[1]) | (a[i] == b[2]);
    return shares;
}

INLINE uint16_t add_fragment(Fragments *fragments, uint32_t id, float x, float y)
{
    uint32_t index = ++fragments->count,
             *tail = &fragments->runs[(id >> ID_TRIANGLE_BITS) - 1].tail;
    fragments->all[index] = (Fragment){ id, x, y, 0, 0 };
    *(*tail ? &fragments->all[*tail].next : &fragments->runs[(id >> ID_TRIANGLE_BITS) - 1].head) =
        index;
    return (uint16_t)(*tail = index);
}

// Each fragment lies in the middle of its samples.
INLINE void split_pixel(Fragments *fragments, const VisibleTile *tile, const size_t samples[4],
                        int x, int y)
{
    unsigned done = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t id = tile->ids[samples[i]];
        if (!id || done >> i & 1)
            continue;
        vec2s sum = {};
        float count = 0;
        for (int k = i; k < 4; k++) {
            uint32_t other = tile->ids[samples[k]];
            if (done >> k & 1 || (tile->by_samples && k > i) ||
                (other != id && !are_one_surface(tile, id, other)))
                continue;
            done |= 1U << k;
            sum.x += tile->places[k].x, sum.y += tile->places[k].y, count++;
            fragments->of_sample[samples[k]] = (uint16_t)(fragments->count + 1);
        }
        add_fragment(fragments, id, (float)x + sum.x / count, (float)y + sum.y / count);
    }
}

VECTORIZED static void group_samples(Fragments *fragments, const VisibleTile *tile)
{
    const SampleLayout *layout = &tile->layout;
    const uint32_t *ids = tile->ids;
    vec2s middle = glms_vec2_lerp(tile->places[0], tile->places[3], 0.5f);
    for (int y = 0; y < TILE_SIDE; y++) {
        for (int x = 0; x < TILE_SIDE; x++) {
            size_t first = y * layout->row_step + x * layout->column_step;
            const size_t at[4] = { first, first + layout->others[0], first + layout->others[1],
                                   first + layout->others[2] };
            uint32_t id = ids[first];
            if ((ids[at[1]] ^ id) | (ids[at[2]] ^ id) | (ids[at[3]] ^ id) ||
                (id && tile->by_samples)) {
                split_pixel(fragments, tile, at, x, y);
            } else if (id) {
                uint16_t index =
                    add_fragment(fragments, id, middle.x + (float)x, middle.y + (float)y);
                for (int i = 0; i < 4; i++)
                    fragments->of_sample[at[i]] = index;
            }
        }
    }
}

// Of all four lanes, in each of them.
INLINE Vector sum_of(Vector v)
{
    v += (Vector){ v[1], v[0], v[3], v[2] };
    return v + (Vector){ v[2], v[3], v[0], v[1] };
}

// A triangle's barycentric coordinates, as functions of the place in the frame.
typedef struct {
    uint32_t id;
    const Vector *corners[3];
    Vector per_x, per_y, reciprocal_w, depths;
    Vector over_w[2], sums[2]; // per_x and per_y divided by w, and the sums of those
} TriangleSetup;

INLINE TriangleSetup set_up(const VisibleTile *tile, uint32_t id)
{
    TriangleSetup setup = { .id = id };
    const uint32_t *corners = corners_of(tile, id);
    for (int i = 0; i < 3; i++)
        setup.corners[i] = (const Vector *)(tile->stream->slots.items + corners[i]);
    Vector a = *setup.corners[0], b = *setup.corners[1], c = *setup.corners[2];
    float area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    float scale = fabsf(area) > 1e-6f ? 1 / area : 0;
    setup.per_x = (Vector){ b[1] - c[1], c[1] - a[1], a[1] - b[1], 0 } * scale;
    setup.per_y = (Vector){ c[0] - b[0], a[0] - c[0], b[0] - a[0], 0 } * scale;
    setup.reciprocal_w = 1 / (Vector){ a[3], b[3], c[3], 1 };
    setup.depths = (Vector){ a[2], b[2], c[2], 0 };
    for (int i = 0; i < 2; i++) {
        setup.over_w[i] = (i ? setup.per_y : setup.per_x) * setup.reciprocal_w;
        setup.sums[i] = sum_of(setup.over_w[i]);
    }
    return setup;
}

INLINE Vector blend(const TriangleSetup *setup, int slot, Vector weights)
{
    return setup->corners[0][slot] * weights[0] + setup->corners[1][slot] * weights[1] +
           setup->corners[2][slot] * weights[2];
}

INLINE Vector at_least(Vector v, Vector least)
{
    Lanes is_more = v > least;
    return (Vector)(((Lanes)v & is_more) | ((Lanes)least & ~is_more));
}

// As GL would interpolate, and with the derivatives that it would give.
INLINE void interpolate(const TriangleSetup *setup, const Projection *projection, uint32_t flags,
                        const Fragment *fragment, Vector *out)
{
    const Vector farthest_outside = { -0.25f, -0.25f, -0.25f,
                                      0 }; // its middle may lie in a neighbour
    Vector origin = *setup->corners[0];
    Vector weights = at_least((Vector){ 1, 0, 0, 0 } + setup->per_x * (fragment->x - origin[0]) +
                                  setup->per_y * (fragment->y - origin[1]),
                              farthest_outside);
    Vector total = sum_of(weights), depth = sum_of(weights * setup->depths);
    weights *= setup->reciprocal_w;
    Vector scale = 1 / sum_of(weights);
    weights *= scale;
    Vector per_x = (setup->over_w[0] - weights * setup->sums[0]) * scale,
           per_y = (setup->over_w[1] - weights * setup->sums[1]) * scale;

    float distance = projection->perspective
                         ? projection->nearest * total[0] / depth[0]
                         : fb_lerp(projection->farthest, projection->nearest, depth[0] / total[0]);
    FbVec3 at = projection_from_screen(projection, fb_vec3(fragment->x, fragment->y, distance));
    Vector turn_x = blend(setup, 2, per_x), turn_y = blend(setup, 2, per_y);
    out[0] =
        (Vector){ at.x, at.y, at.z, at_least(sum_of(turn_x * turn_x), sum_of(turn_y * turn_y))[0] };
    out[1] = blend(setup, 1, weights);
    out[2] = blend(setup, 2, weights);
    if (flags & STATE_UV) {
        Vector across = blend(setup, 3, per_x), down = blend(setup, 3, per_y);
        out[3] = blend(setup, 3, weights);
        out[4] = across * across + down * down;
    }
    if (flags & STATE_TANGENT)
        out[5] = blend(setup, 4, weights);
}

INLINE bool need_other_mipmaps(Vector a, Vector b)
{
    const float ratio = 1.5f; // of squared footprints
    float first = sum_of(a)[0], second = sum_of(b)[0];
    return first > ratio * second || second > ratio * first;
}

VECTORIZED static void fill_run(Fragments *fragments, const VisibleTile *tile, uint32_t run)
{
    uint32_t flags = tile->stream->states.items[tile->runs[run].state].flags, count = 0;
    const Projection projection = tile->stream->view->projection;
    size_t width = (size_t)state_slots(flags) + !!(flags & STATE_UV),
           first_slot = fragments->slots.count;
    TriangleSetup setup = {};
    for (uint32_t i = fragments->runs[run].head; i; i = fragments->all[i].next) {
        Fragment *fragment = &fragments->all[i];
        if (count == 0 || fragment->id != setup.id)
            setup = set_up(tile, fragment->id);
        array_reserve(&fragments->slots, first_slot + (count + FRAGMENT_QUAD) * width);
        Vector *out = (Vector *)fragments->slots.items + first_slot + count * width;
        interpolate(&setup, &projection, flags, fragment, out);
        uint32_t lane = count % FRAGMENT_QUAD;
        if (flags & STATE_UV && lane && need_other_mipmaps(out[4], (out - lane * width)[4])) {
            for (; count % FRAGMENT_QUAD; count++, out += width)
                memcpy(out + width, out, width * sizeof *out);
        }
        fragment->number = fragments->shaded_count + count++;
    }
    fragments->slots.count = first_slot + count * width;
    fragments->runs[run].first = fragments->shaded_count;
    fragments->runs[run].count = count;
    fragments->runs[run].first_slot = (uint32_t)first_slot;
    fragments->shaded_count += (count + FRAGMENT_BLOCK - 1) / FRAGMENT_BLOCK * FRAGMENT_BLOCK;
}

void fragments_find(Fragments *fragments, const VisibleTile *tile)
{
    fragments->count = fragments->shaded_count = 0;
    fragments->slots.count = 0;
    memset(fragments->runs, 0, tile->run_count * sizeof *fragments->runs);
    memset(fragments->of_sample, 0, sizeof fragments->of_sample);
    group_samples(fragments, tile);
    for (uint32_t run = 0; run < tile->run_count; run++)
        fill_run(fragments, tile, run);
}
