// The steps that the kinds of mark share.
#pragma once

#include "raster/builder.h"

// The tiles of the pixels whose centres lie within `reach` of a point. False if there are none.
static inline bool mark_tiles(const Stream *stream, float x, float y, float reach_x, float reach_y,
                              TileBox *tiles)
{
    float left = MAX(x - reach_x + 0.5f, 0),
          right = MIN(x + reach_x - 0.5f, (float)stream->view->pass.size.width - 1);
    float top = MAX(y - reach_y + 0.5f, (float)stream->top),
          bottom = MIN(y + reach_y - 0.5f, (float)stream->bottom - 1);
    if (!(left < right + 1 && top < bottom + 1 && right >= 0 && bottom >= (float)stream->top))
        return false;
    *tiles = (TileBox){ (uint16_t)((int)left >> TILE_SHIFT), (uint16_t)((int)top >> TILE_SHIFT),
                        (uint16_t)((int)right >> TILE_SHIFT), (uint16_t)((int)bottom >> TILE_SHIFT),
                        MIN(reach_x, reach_y) > TIGHT_EXTENT / 2.0f };
    return tiles->left <= tiles->right && tiles->top <= tiles->bottom;
}

// Sorting cannot order things that slant in depth. So opaque points and lines come after the flat
// shapes, and last of all those too fine to hide anything, which nothing may then paint over.
static inline float mark_stroke_distance(const Builder *builder, const Batch *batch, float distance,
                                         bool has_core)
{
    if (!builder->view->has_slanted_marks ||
        batch->primitives != &builder->stream.layers[LAYER_MARKS])
        return distance;
    return -builder->view->projection.nearest / distance - (has_core ? 0 : 1);
}

// A mark that is one primitive: a sprite, or a segment.
static inline void mark_add_whole(Builder *builder, const Batch *batch, uint32_t first,
                                  uint32_t last, TileBox tiles, float distance, bool has_core)
{
    batch_add(batch, (uint32_t[]){ first, last, last }, tiles, distance);
    builder_finish(builder, batch, batch->primitives->count - 1, has_core);
}

// A ramp one pixel wide about the rim holds a little more than the disc's area.
static inline float mark_ramp_radius(float radius)
{
    return sqrtf(MAX(radius * radius - 1.0f / 12, 0));
}

// The corners go round.
static inline void mark_join_corners(Builder *builder, const Batch *batch, const uint32_t index[4],
                                     float distance, bool has_core)
{
    // A pixel is shaded if its centre is within the quad, wherever its samples lie.
    SampleGrid grid = builder->grid;
    grid.shift_x = grid.shift_y = 0;
    size_t first = batch->primitives->count;
    triangle_add(batch, &grid, (uint32_t[]){ index[0], index[1], index[2] }, distance);
    triangle_add(batch, &grid, (uint32_t[]){ index[0], index[2], index[3] }, distance);
    builder_finish(builder, batch, first, has_core);
}

// `slots` are those after the position.
static inline void mark_add_quad(Builder *builder, const Batch *batch, const FbVec3 corners[4],
                                 const vec4s *slots, float distance, bool has_core)
{
    int count = state_slots(batch->flags);
    uint32_t index[4];
    for (int i = 0; i < 4; i++) {
        vec4s *vertex = stream_add_vertex(&builder->stream, count, &index[i]);
        vertex[0] = glms_vec4(to_cglm(corners[i]), 1);
        for (int slot = 1; slot < count; slot++)
            vertex[slot] = slots[slot - 1];
    }
    mark_join_corners(builder, batch, index, distance, has_core);
}
