// The primitives that may touch some rows of tiles: on the screen, with strokes widened and hidden
// backs gone, in the order in which to draw them.
#pragma once

#include "raster/state.h"
#include "raster/view.h"

// Inclusive.
typedef struct {
    uint16_t left, top, right;
    uint16_t bottom : 15;
    uint16_t is_loose : 1; // the primitive is so large that it may well miss some of these tiles
} TileBox;

// How far a primitive may extend, in pixels, before its box is loose.
enum { TIGHT_EXTENT = TILE_SIDE / 4 };

typedef struct {
    uint32_t corner[3]; // each vertex's first slot; the last is repeated if there are fewer
    uint32_t state;
    TileBox tiles;
    float distance; // what it is sorted by
} Primitive;

typedef ARRAY(Primitive) Primitives;

// Starts as all zeros, and keeps its memory.
typedef struct {
    const View *view;
    int top, bottom; // pixels
    // A position is x and y in pixels, the stored depth, and the divisor of perspective.
    ARRAY(vec4s) slots;
    ARRAY(PipelineState) states;
    Bytes masks;
    Primitives layers[LAYER_COUNT], spare;
    Primitives ordered;
    uint32_t groups;
} Stream;

void stream_begin(Stream *stream, const View *view, int top, int bottom);
// Sorts the layers, and moves them to the end of what is ordered.
void stream_flush(Stream *stream);
// A stable sort, from the greatest distance down, of those from `first` on.
void stream_sort(Stream *stream, Primitives *primitives, size_t first);
// The share that it holds of what it is meant to.
float stream_fullness(const Stream *stream);
// Whether it holds so much that it had better be built again for fewer rows.
bool stream_is_full(const Stream *stream);

// Adds a vertex of `count` slots. The pointer holds until the next is added.
static inline vec4s *stream_add_vertex(Stream *stream, int count, uint32_t *index)
{
    *index = (uint32_t)stream->slots.count;
    array_resize(&stream->slots, stream->slots.count + (size_t)count);
    return stream->slots.items + *index;
}

static inline vec4s color_slot(FbColor color)
{
    return (vec4s){ { color.r, color.g, color.b, color.a } };
}

// Where primitives of one state go.
typedef struct {
    Stream *stream;
    Primitives *primitives;
    uint32_t state, flags;
    float distance; // if not 0, all its primitives are sorted by this
} Batch;

static inline Batch stream_batch(Stream *stream, Primitives *primitives, const PipelineState *state)
{
    uint32_t index =
        primitives->count ? array_last(primitives)->state : (uint32_t)stream->states.count - 1;
    if (stream->states.count == 0 || !state_equal(&stream->states.items[index], state)) {
        index = (uint32_t)stream->states.count;
        array_push(&stream->states, *state);
    }
    return (Batch){ stream, primitives, index, state->flags, 0 };
}

static inline void batch_add(const Batch *batch, const uint32_t corner[3], TileBox tiles,
                             float distance)
{
    array_push(batch->primitives, (Primitive){ { corner[0], corner[1], corner[2] },
                                               batch->state,
                                               tiles,
                                               batch->distance != 0 ? batch->distance : distance });
}
