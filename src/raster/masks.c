#include "raster/masks.h"

typedef struct {
    Builder *builder;
    const Plane *plane;
    FbColor color;
    float distance;
    // From view space to texture coordinates, within the plane.
    FbVec3 origin, to_u, to_v;
} Mask;

void mask_begin(Builder *builder)
{
    coverage_begin(&builder->coverage, builder->view->pass.size, builder->stream.top,
                   builder->stream.bottom);
}

// A texture is stretched over the box around the contours, upright.
static void map_texture(Mask *mask)
{
    const ItemView *seen = &mask->builder->seen;
    if (seen->item->kind != ITEM_CONTOURS)
        return;
    const Extent *extent =
        &mask->builder->view->pass.list->tables->extents.items[seen->item->extent];
    vec2s low = extent->low, high = extent->high;
    FbVec3 across = fb_times(matrix_axis(&seen->model_view, 0), high.x - low.x);
    FbVec3 down = fb_times(matrix_axis(&seen->model_view, 1), low.y - high.y);
    FbVec3 to_u = fb_cross(down, mask->plane->normal), to_v = fb_cross(across, mask->plane->normal);
    mask->origin = transform_point(&seen->model_view, fb_vec3(low.x, high.y, 0));
    mask->to_u = fb_times(to_u, 1 / fb_dot(to_u, across));
    mask->to_v = fb_times(to_v, 1 / fb_dot(to_v, down));
}

static uint32_t add_corner(const Mask *mask, uint32_t flags, int x, int y, vec4s lookup)
{
    const Projection *projection = &mask->builder->view->projection;
    uint32_t index = 0;
    vec4s *slot = stream_add_vertex(&mask->builder->stream, state_slots(flags), &index);
    // A corner may lie past the plane's horizon, or before the near plane.
    float depth = fb_clamp(plane_depth(mask->plane, (float)x, (float)y), 1e-12f, 1);
    float distance = projection_distance(projection, depth);
    bool needs_perspective = flags & STATE_UV && !mask->plane->faces_eye;
    *slot++ = (vec4s){ { (float)x, (float)y, depth,
                         needs_perspective ? projection_divisor(projection, distance) : 1 } };
    *slot++ = color_slot(mask->color);
    if (flags & STATE_MASK)
        *slot++ = lookup;
    if (flags & STATE_NORMAL)
        *slot++ = glms_vec4(to_cglm(mask->plane->normal), 0);
    if (flags & STATE_UV) {
        FbVec3 offset =
            fb_sub(projection_from_screen(projection, fb_vec3((float)x, (float)y, distance)),
                   mask->origin);
        *slot++ = (vec4s){ { fb_dot(offset, mask->to_u), fb_dot(offset, mask->to_v), 0, 0 } };
    }
    if (flags & STATE_TANGENT)
        *slot = glms_vec4(to_cglm(fb_normalize(mask->to_u)), 1);
    return index;
}

// Pixels, up to `right` and `bottom`.
typedef struct {
    int left, top, right, bottom;
} Patch;

// GL shades the blocks along a quad's diagonal twice. So where the tiles' own borders cut a patch
// off, it is one triangle of twice its size.
static void add_patch(const Mask *mask, const Batch *batch, Patch patch, vec4s lookup)
{
    TileBox tiles = { (uint16_t)(patch.left >> TILE_SHIFT), (uint16_t)(patch.top >> TILE_SHIFT),
                      (uint16_t)((patch.right - 1) >> TILE_SHIFT),
                      (uint16_t)(patch.top >> TILE_SHIFT), false };
    bool is_cut_off =
        mask->plane->faces_eye && patch.right % TILE_SIDE == 0 && patch.bottom % TILE_SIDE == 0;
    int right = is_cut_off ? 2 * patch.right - patch.left : patch.right,
        bottom = is_cut_off ? 2 * patch.bottom - patch.top : patch.bottom;
    uint32_t a = add_corner(mask, batch->flags, patch.left, patch.top, lookup),
             b = add_corner(mask, batch->flags, right, patch.top, lookup);
    uint32_t c = add_corner(mask, batch->flags, is_cut_off ? patch.left : right, bottom, lookup);
    batch_add(batch, (uint32_t[]){ a, b, c }, tiles, mask->distance);
    if (!is_cut_off)
        batch_add(batch,
                  (uint32_t[]){ a, c, add_corner(mask, batch->flags, patch.left, bottom, lookup) },
                  tiles, mask->distance);
}

// The rows of the span from `first` up to `end`.
static void add_rows(const Mask *mask, const Batch *batch, const CoverageSpan *span, int first,
                     int end)
{
    // A float holds neither a wider quad's nor a whole offset.
    enum { WIDEST = 16 * TILE_SIDE, LOW_BITS = 20 };
    vec4s lookup = { { (float)span->left, (float)span->top,
                       (float)(span->offset & ((1 << LOW_BITS) - 1)),
                       (float)((size_t)span->stride + 128 * (span->offset >> LOW_BITS)) } };
    int top = span->top + first, bottom = span->top + end,
        last_tile = span->right / TILE_SIDE * TILE_SIDE;
    for (int left = span->left, right; left < span->right; left = right) {
        right = MIN(left / WIDEST * WIDEST + WIDEST, left < last_tile ? last_tile : span->right);
        add_patch(mask, batch, (Patch){ left, top, right, bottom }, lookup);
    }
}

// A quad costs as much as some rows of pixels, so small gaps are bridged.
static void add_runs(const Mask *mask, const Batch *batch, const CoverageSpan *span, uint64_t rows)
{
    int longest_gap =
        batch->flags & STATE_MASK && rows == span->seen ? 128 / (span->right - span->left) : 0;
    while (rows) {
        int first = __builtin_ctzll(rows), end = first;
        while (end < TILE_SIDE && rows >> end && __builtin_ctzll(rows >> end) <= longest_gap) {
            end += __builtin_ctzll(rows >> end);
            end += ~(rows >> end) ? __builtin_ctzll(~(rows >> end)) : TILE_SIDE;
        }
        add_rows(mask, batch, span, first, end);
        rows = end < TILE_SIDE ? rows >> end << end : 0;
    }
}

// Enough of the inside to be worth a draw call of its own.
static uint64_t plain_rows(const CoverageSpan *span)
{
    return (span->right - span->left) * __builtin_popcountll(span->solid) >= 2048 ? span->solid : 0;
}

// Then it need not be blended.
static bool hides_what_is_under(const Builder *builder, const Batch *batch, float alpha)
{
    const PipelineState *state = &builder->stream.states.items[batch->state];
    const Surface *surface = list_surface(builder->view->pass.list, state->surface);
    return alpha == 1 && !state->clip && !(surface && surface->flags & SURFACE_TRANSLUCENT) &&
           !(state->flags & (STATE_ADDED | STATE_TEXTURED | STATE_TESTS_DEPTH));
}

void mask_finish(Builder *builder, PaintKind kind, FbColor color, FbFillRule rule,
                 const Plane *plane)
{
    Coverage *coverage = &builder->coverage;
    Stream *stream = &builder->stream;
    if (coverage->edges.count == 0 || plane->constant == 0)
        return;
    uint32_t flags = kind == PAINT_FILL ? builder_fill_flags(builder) : 0;
    flags = (flags & STATE_LIT ? (flags & ~STATE_LIT) | STATE_LIT_PIXELS : flags) | STATE_FLAT |
            STATE_BY_PIXELS;
    Mask mask = { builder, plane,
                  .color = flags & (STATE_LIT | STATE_UV) ? color : builder_round(builder, color) };
    mask.distance = plane_far_distance(plane);
    if (flags & STATE_UV)
        map_texture(&mask);
    int first_row = MAX((int)coverage->top / TILE_SIDE * TILE_SIDE, stream->top);
    for (int top = first_row; top < stream->bottom && (float)top < coverage->bottom;
         top += TILE_SIDE) {
        size_t first_level = stream->masks.count;
        coverage_find_spans(coverage, top, rule, &stream->masks);
        for (size_t i = first_level; !builder_antialiases(builder) && i < stream->masks.count; i++)
            stream->masks.items[i] = stream->masks.items[i] > 127 ? 255 : 0;
        for (int is_plain = 0; is_plain < 2; is_plain++) {
            Batch batch =
                builder_batch(builder, kind, flags | (is_plain ? 0 : STATE_MASK), color.a);
            if (is_plain && hides_what_is_under(builder, &batch, color.a))
                batch = builder_variant(builder, &batch, LAYER_COUNT, 0, STATE_BLENDED);
            size_t first = batch.primitives->count;
            array_each (span, &coverage->spans)
                add_runs(&mask, &batch, span,
                         is_plain ? plain_rows(span) : span->seen & ~plain_rows(span));
            builder_finish(builder, &batch, first, color.a == 1);
        }
    }
}
