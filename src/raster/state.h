// All that GL must be told before it draws a primitive. Equal states share a draw call.
#pragma once

#include <stdint.h>

// Those before STATE_PROGRAM_END are switches of the program too; see shaders/interface.glsl.
enum {
    // What a vertex holds after its position and its colour, in this order.
    STATE_POINT = 1 << 0, // the marks, shaded by how much of a pixel they cover
    STATE_LINE = 1 << 1,
    STATE_BOX = 1 << 2,
    STATE_MASK = 1 << 3, // coverage that was worked out beforehand
    STATE_NORMAL = 1 << 4,
    STATE_UV = 1 << 5,
    STATE_TANGENT = 1 << 6,

    STATE_SPRITE = 1 << 7,  // one vertex, not three
    STATE_SEGMENT = 1 << 8, // two vertices, which GL joins with a wide line
    STATE_FLAT = 1 << 9,    // one colour all over a triangle, so that is not interpolated
    STATE_LIT_VERTICES = 1 << 10,
    STATE_LIT_PIXELS = 1 << 11,
    STATE_TEXTURED = 1 << 12,
    // Read at the pixel's centre, so an image at its own size is exact.
    STATE_PIXEL_TEXTURE = 1 << 13,
    STATE_IMAGE = 1 << 14,   // a mark whose edges are where its texture ends
    STATE_BLENDED = 1 << 15, // else opaque
    STATE_ADDED = 1 << 16,
    STATE_DEPTH_ONLY = 1 << 17,
    // Each keeps only some fragments, by their alpha.
    STATE_KEEP_OPAQUE = 1 << 18,
    STATE_KEEP_TRANSLUCENT = 1 << 19,
    STATE_KEEP_QUARTER = 1 << 20,
    STATE_KEEP_VISIBLE = 1 << 21,
    STATE_PROGRAM_END = 1 << 22,

    STATE_TESTS_DEPTH = 1 << 22,
    STATE_WRITES_DEPTH = 1 << 23,
    STATE_REPEATS_U = 1 << 24, // under FB_WRAP_AUTO
    STATE_REPEATS_V = 1 << 25,
    STATE_BY_PIXELS = 1 << 26,  // it looks the same at one sample a pixel as at four
    STATE_VERY_FAINT = 1 << 27, // layers of it would stall even in 16 bits
    STATE_UNCLIPPED = 1 << 28,  // GL is to clip it, so its corners may be anywhere
    STATE_OTHER_PART = 1 << 29, // it only hides the part that the pass draws
    STATE_COSTLY = 1 << 30,     // it may be deferred

    STATE_COVERAGE = STATE_POINT | STATE_LINE | STATE_BOX | STATE_MASK,
    STATE_LIT = STATE_LIT_VERTICES | STATE_LIT_PIXELS,
    STATE_KEEP =
        STATE_KEEP_OPAQUE | STATE_KEEP_TRANSLUCENT | STATE_KEEP_QUARTER | STATE_KEEP_VISIBLE,
};

// Each number is 0 where it has no bearing.
typedef struct {
    uint32_t flags;
    uint32_t style, surface, clip;
    uint32_t plane;         // whose depths its fragments take
    uint32_t stencil_group; // its triangles paint each sample once, however they overlap
    uint32_t depth_group;   // its triangles hide each other, and nothing else
    // These are for what is costly.
    uint32_t is_occluder : 1; // it hides all that is behind it
    uint32_t shares_plane : 1;
} PipelineState;

static inline bool state_equal(const PipelineState *a, const PipelineState *b)
{
    return a->flags == b->flags && a->style == b->style && a->surface == b->surface &&
           a->clip == b->clip && a->plane == b->plane && a->stencil_group == b->stencil_group &&
           a->depth_group == b->depth_group && a->is_occluder == b->is_occluder &&
           a->shares_plane == b->shares_plane;
}

static inline int state_corners(uint32_t flags)
{
    return flags & STATE_SPRITE ? 1 : flags & STATE_SEGMENT ? 2 : 3;
}

// A vertex is a row of vec4 slots: its position, its colour, and then these.
static inline int state_shape_slots(uint32_t flags)
{
    return flags & STATE_BOX ? 3 : flags & STATE_LINE ? 2 : (flags & STATE_COVERAGE) != 0;
}

static inline int state_slots(uint32_t flags)
{
    return 2 + state_shape_slots(flags) + !!(flags & STATE_NORMAL) + !!(flags & STATE_UV) +
           !!(flags & STATE_TANGENT);
}
