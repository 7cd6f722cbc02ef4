#include "raster/pattern.h"

constexpr float HALF_TILE = TILE_SIDE / 2.0f;

// A run's triangles, placed in pixels from the tile's centre.
typedef struct {
    const vec4s *slots;
    const uint32_t *indices, *end;
    vec2s center;
} TileTriangles;

static inline vec2s place(const TileTriangles *triangles, uint32_t vertex)
{
    return (vec2s){ { triangles->slots[vertex].x - triangles->center.x,
                      triangles->slots[vertex].y - triangles->center.y } };
}

// Whether a pixel spans at most half a texel all over the triangles.
static bool is_magnified(const TileTriangles *triangles, uint32_t flags, vec2s texels)
{
    int uv_slot = 2 + state_shape_slots(flags) + !!(flags & STATE_NORMAL);
    for (const uint32_t *corner = triangles->indices; corner < triangles->end; corner += 3) {
        const vec4s *a = triangles->slots + corner[0], *b = triangles->slots + corner[1],
                    *c = triangles->slots + corner[2];
        vec4s ab = glms_vec4_sub(*b, *a), ac = glms_vec4_sub(*c, *a);
        float area = fabsf(ab.x * ac.y - ab.y * ac.x);
        float perspective = MAX(a->w, MAX(b->w, c->w)) / MIN(a->w, MIN(b->w, c->w));
        for (int axis = 0; axis < 2; axis++) {
            float to_b = b[uv_slot].raw[axis] - a[uv_slot].raw[axis],
                  to_c = c[uv_slot].raw[axis] - a[uv_slot].raw[axis];
            float change = MAX(fabsf(to_b * ac.y - to_c * ab.y), fabsf(to_b * ac.x - to_c * ab.x));
            if (!(change * texels.raw[axis] * perspective * perspective <= area / 2))
                return false;
        }
    }
    return true;
}

// A texture has edges of its own, and so have a sharp shadow and a spot light.
static bool is_smooth(const View *view, const PipelineState *state, const TileTriangles *triangles)
{
    const Surface *surface = list_surface(view->pass.list, state->surface);
    if (surface && !(surface->flags & SURFACE_SMOOTH))
        return false;
    if ((state->flags & (STATE_TEXTURED | STATE_PIXEL_TEXTURE)) == STATE_TEXTURED &&
        !is_magnified(triangles, state->flags, view_texels(view, view_style(view, state->style))))
        return false;
    if (!(state->flags & STATE_LIT_PIXELS))
        return true;
    const Lighting *lighting = style_lighting(view->pass.list, view_style(view, state->style));
    return !lighting_has_spot(lighting) && !lighting_has_sharp_shadows(lighting);
}

// The same answer whichever way round the ends are given.
static inline bool may_touch_tile(vec2s a, vec2s b)
{
    const float reach = HALF_TILE - 0.12f; // to its outermost samples
    return MIN(a.x, b.x) < reach && MAX(a.x, b.x) > -reach && MIN(a.y, b.y) < reach &&
           MAX(a.y, b.y) > -reach &&
           fabsf(glms_vec2_cross(a, b)) <= reach * (fabsf(a.x - b.x) + fabsf(a.y - b.y));
}

static uint64_t edge_key(uint32_t from, uint32_t to)
{
    uint64_t key = ((uint64_t)from << 32 | to) * 0x9e3779b97f4a7c15;
    return (key ^ key >> 29) * 0xbf58476d1ce4e5b9;
}

// The triangles make one sheet if all face one way, each edge in the tile is walked once in each
// direction, and a point lies in just one. Sharing vertices, they share colours and normals too.
// Without a depth test, several sheets have no edge between them either.
static bool are_sheets(const TileTriangles *triangles, bool may_be_several)
{
    const vec2s probe = { { 0.2718f, 0.3141f } }; // off any regular grid
    uint64_t unmatched = 0;
    int layers = 0;
    float facing = 0;
    for (const uint32_t *corner = triangles->indices; corner < triangles->end; corner += 3) {
        const vec2s at[3] = { place(triangles, corner[0]), place(triangles, corner[1]),
                              place(triangles, corner[2]) };
        float area = glms_vec2_cross(glms_vec2_sub(at[1], at[0]), glms_vec2_sub(at[2], at[0]));
        bool holds_probe = true;
        for (int i = 0; i < 3; i++) {
            vec2s a = at[i], b = at[(i + 1) % 3], along = glms_vec2_sub(b, a);
            // Across a triangle thinner than a pixel, colour may change as abruptly as at an edge.
            if (!(area * area > glms_vec2_norm2(along)) || area * facing < 0)
                return false;
            holds_probe &= area * glms_vec2_cross(along, glms_vec2_sub(probe, a)) > 0;
            if (may_touch_tile(a, b))
                unmatched += edge_key(corner[i], corner[(i + 1) % 3]) -
                             edge_key(corner[(i + 1) % 3], corner[i]);
        }
        facing = area;
        layers += holds_probe;
    }
    return unmatched == 0 && (layers == 1 || may_be_several);
}

INLINE float ramp(float value, float from, float to)
{
    float share = (value - from) * (1 / (to - from));
    share = MAX(share, 0);
    return MIN(share, 1);
}

// Lengths of edge in the tile, by how much they show.
typedef struct {
    float upright, level, all;
} EdgeSums;

// An edge counts for less near the tile's border, so that it enters the sums gradually.
static float length_in_tile(vec2s a, vec2s along)
{
    float enters = 0, leaves = 1;
    for (int axis = 0; axis < 2; axis++) {
        float step = fabsf(along.raw[axis]) > 1e-6f ? along.raw[axis] : 1e-6f;
        float low = (-HALF_TILE - a.raw[axis]) / step, high = (HALF_TILE - a.raw[axis]) / step;
        enters = MAX(enters, MIN(low, high));
        leaves = MIN(leaves, MAX(low, high));
    }
    vec2s middle = glms_vec2_add(a, glms_vec2_scale(along, (enters + leaves) / 2));
    float inset = HALF_TILE - MAX(fabsf(middle.x), fabsf(middle.y));
    return MAX(leaves - enters, 0) * MAX(fabsf(along.x), fabsf(along.y)) * ramp(inset, 0, 1);
}

static inline bool has_both(const uint32_t *corner, uint32_t a, uint32_t b)
{
    return ((corner[0] == a) | (corner[1] == a) | (corner[2] == a)) &
           ((corner[0] == b) | (corner[1] == b) | (corner[2] == b));
}

// The share of an edge's weight that lies near an axis.
INLINE float near_axis(float width, float height)
{
    float longer = MAX(width, height);
    return ramp(longer, 3, 5) * ramp(MIN(width, height) / (longer + 1e-6f), 1 / 5.5f, 1 / 9.0f);
}

// Among very many triangles no single edge matters. Where a fine mesh turns from the eye, its own
// edges run along its silhouette.
VECTORIZED static void add_dense_edges(const TileTriangles *triangles, float share, EdgeSums *sums)
{
    enum { LANES = 32 };
    float upright[LANES] = {}, level[LANES] = {}, all[LANES] = {};
    for (const uint32_t *corner = triangles->indices; corner < triangles->end;) {
        float widths[LANES] = {}, heights[LANES] = {};
        for (int i = 0; i < LANES && corner < triangles->end; i++, corner += 3) {
            const vec4s *from = &triangles->slots[corner[0]], *to = &triangles->slots[corner[2]];
            widths[i] = fabsf(to->x - from->x);
            heights[i] = fabsf(to->y - from->y);
        }
        for (int i = 0; i < LANES; i++) {
            float weight = MIN(MAX(widths[i], heights[i]), TILE_SIDE);
            float near = weight * near_axis(widths[i], heights[i]);
            upright[i] += heights[i] > widths[i] ? near : 0;
            level[i] += heights[i] > widths[i] ? 0 : near;
            all[i] += weight;
        }
    }
    for (int i = 0; i < LANES; i++) {
        sums->upright += share * upright[i];
        sums->level += share * level[i];
        sums->all += share * all[i];
    }
}

static void add_edges(const TileTriangles *triangles, float share, EdgeSums *sums)
{
    for (const uint32_t *corner = triangles->indices; corner < triangles->end; corner += 3) {
        const vec2s at[3] = { place(triangles, corner[0]), place(triangles, corner[1]),
                              place(triangles, corner[2]) };
        float area =
            fabsf(glms_vec2_cross(glms_vec2_sub(at[1], at[0]), glms_vec2_sub(at[2], at[0])));
        for (int i = 0; i < 3; i++) {
            uint32_t from = corner[i], to = corner[i == 2 ? 0 : i + 1];
            vec2s a = at[i], b = at[i == 2 ? 0 : i + 1], along = glms_vec2_sub(b, a);
            // The edge between two halves of a quad, or within a strip, does not show.
            if ((corner > triangles->indices && has_both(corner - 3, from, to)) ||
                (corner + 3 < triangles->end && has_both(corner + 3, from, to)))
                continue;
            float width = fabsf(along.x), height = fabsf(along.y), longer = MAX(width, height);
            bool is_within =
                MAX(MAX(fabsf(a.x), fabsf(a.y)), MAX(fabsf(b.x), fabsf(b.y))) < HALF_TILE - 1;
            // A face that turns toward the eye grows from nothing, and so does its weight.
            float weight = share * (is_within ? longer : length_in_tile(a, along)) *
                           MIN(2 * area / (longer + 1e-6f), 1) *
                           MIN(triangles->slots[from + 1].w, triangles->slots[to + 1].w);
            *(height > width ? &sums->upright : &sums->level) += weight * near_axis(width, height);
            sums->all += weight;
        }
    }
}

static TileTriangles triangles_of(const Stream *stream, const Run *run, const uint32_t *indices,
                                  vec2s center)
{
    return (TileTriangles){ stream->slots.items, indices + run->first_index,
                            indices + run->first_index + run->index_count, center };
}

// A second drawing of the same primitives has no edges of its own.
static bool is_repeat(uint32_t flags)
{
    return flags & (STATE_DEPTH_ONLY | STATE_KEEP_OPAQUE);
}

static bool needs_samples(const Stream *stream, const Run *runs, uint32_t count,
                          const uint32_t *indices, vec2s center)
{
    const View *view = stream->view;
    int in_depth = 0, slanted = 0; // runs that could cut through each other
    for (const Run *run = runs; run < runs + count; run++) {
        const PipelineState *state = &stream->states.items[run->state];
        if (is_repeat(state->flags))
            continue;
        bool by_pixels = state->flags & STATE_BY_PIXELS,
             tests_depth = state->flags & STATE_TESTS_DEPTH;
        in_depth += tests_depth;
        slanted += tests_depth && (!by_pixels || (view->has_slanted_marks &&
                                                  !(state->flags & (STATE_POINT | STATE_LINE))));
        TileTriangles triangles = triangles_of(stream, run, indices, center);
        if (!is_smooth(view, state, &triangles) || (in_depth > 1 && slanted > 0))
            return true;
        // Several passes shift their samples, and so reach past what are_sheets() looks at.
        if (!by_pixels && (view->pass.samples > 4 || state->flags & STATE_UNCLIPPED ||
                           !are_sheets(&triangles, !tests_depth)))
            return true;
    }
    return false;
}

static bool has_edges(const Stream *stream, const Run *run)
{
    uint32_t flags = stream->states.items[run->state].flags;
    return !(flags & (STATE_BY_PIXELS | STATE_UNCLIPPED)) && !is_repeat(flags);
}

static Pattern choose_slides(const Stream *stream, const Run *runs, uint32_t count,
                             const uint32_t *indices, vec2s center)
{
    uint32_t corners = 0;
    for (const Run *run = runs; run < runs + count; run++)
        corners += has_edges(stream, run) ? run->index_count : 0;
    float density = ramp((float)corners / 3, 64, 128);
    EdgeSums sums = {};
    for (const Run *run = runs; run < runs + count; run++) {
        TileTriangles triangles = triangles_of(stream, run, indices, center);
        if (has_edges(stream, run) && density < 1)
            add_edges(&triangles, 1 - density, &sums);
        if (has_edges(stream, run) && density > 0)
            add_dense_edges(&triangles, density, &sums);
    }
    float upright = sums.upright / (sums.all + 0.01f), level = sums.level / (sums.all + 0.01f);
    float slide = 0.125f * ramp(MAX(MAX(upright, level), 2 * MIN(upright, level)), 0.3f, 0.5f);
    // Once it is drawn twice, one level edge among many upright ones is worth drawing it again,
    // unless there is so much to draw that no single edge matters.
    float least = fb_lerp(0.02f, 0.17f, density);
    return (Pattern){ false, slide * ramp(upright - least, 0, 0.03f),
                      slide * ramp(level - least, 0, 0.03f) };
}

Pattern pattern_for_tile(const Stream *stream, const Run *runs, uint32_t run_count,
                         const uint32_t *indices, int column, int row)
{
    const RasterPass *pass = &stream->view->pass;
    vec2s center = { { ((float)column + 0.5f) * TILE_SIDE, ((float)row + 0.5f) * TILE_SIDE } };
    if (pass->offset.grid == 1 || !needs_samples(stream, runs, run_count, indices, center))
        return (Pattern){ .has_one_sample = true };
    // Several passes make a pattern of their own.
    return pass->samples > 4 ? (Pattern){}
                             : choose_slides(stream, runs, run_count, indices, center);
}
