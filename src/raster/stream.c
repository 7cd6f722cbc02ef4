#include "raster/stream.h"

#include "base/error.h"

enum { BUDGET = 40 << 20, MAX_SLOTS = 1 << 27 }; // bytes; llvmpipe's buffers end at 2 GiB

void stream_begin(Stream *stream, const View *view, int top, int bottom)
{
    stream->view = view;
    stream->top = top;
    stream->bottom = bottom;
    stream->slots.count = stream->states.count = stream->masks.count = stream->ordered.count = 0;
    stream->groups = 0;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        stream->layers[layer].count = 0;
}

float stream_fullness(const Stream *stream)
{
    size_t primitives = stream->ordered.count;
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        primitives += stream->layers[layer].count;
    // Sorting and binning copy each primitive.
    size_t bytes = array_bytes(&stream->slots) + array_bytes(&stream->states) +
                   stream->masks.count + 2 * primitives * sizeof(Primitive);
    return (float)bytes / BUDGET;
}

bool stream_is_full(const Stream *stream)
{
    if (stream->bottom - stream->top > TILE_SIDE)
        return stream_fullness(stream) > 1;
    if (stream->slots.count >= MAX_SLOTS - (1 << 20) || stream->masks.count >= MAX_SLOTS)
        die("%d rows of the frame need more than the limit of 2 GiB for their shapes", TILE_SIDE);
    return false;
}

// Floats order as their bits do, once negative ones are turned about.
static uint32_t sort_key(const Primitive *primitive)
{
    uint32_t bits = 0;
    memcpy(&bits, &primitive->distance, sizeof bits);
    return bits >> 31 ? bits : ~bits & INT32_MAX;
}

static void insertion_sort(Primitive *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        Primitive item = items[i];
        size_t place = i;
        for (; place > 0 && items[place - 1].distance < item.distance; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

void stream_sort(Stream *stream, Primitives *primitives, size_t first)
{
    enum { BITS = 11, BUCKETS = 1 << BITS, FEW = 64 };
    size_t count = primitives->count - first;
    if (count < 2)
        return;
    Primitive *from = primitives->items + first;
    if (count < FEW) {
        insertion_sort(from, count);
        return;
    }
    array_resize(&stream->spare, count);
    Primitive *to = stream->spare.items;
    for (int shift = 0; shift < 32; shift += BITS) {
        uint32_t starts[BUCKETS + 1] = { 0 };
        for (size_t i = 0; i < count; i++)
            starts[(sort_key(&from[i]) >> shift & (BUCKETS - 1)) + 1]++;
        if (starts[(sort_key(from) >> shift & (BUCKETS - 1)) + 1] == count)
            continue;
        for (int bucket = 0; bucket < BUCKETS; bucket++)
            starts[bucket + 1] += starts[bucket];
        for (size_t i = 0; i < count; i++)
            to[starts[sort_key(&from[i]) >> shift & (BUCKETS - 1)]++] = from[i];
        Primitive *sorted = to;
        to = from;
        from = sorted;
    }
    if (from == stream->spare.items)
        memcpy(to, from, count * sizeof *from);
}

void stream_flush(Stream *stream)
{
    stream_sort(stream, &stream->layers[LAYER_MARKS], 0);
    stream_sort(stream, &stream->layers[LAYER_TRANSLUCENT], 0);
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        Primitives *primitives = &stream->layers[layer];
        array_append(&stream->ordered, primitives->items, primitives->count);
        primitives->count = 0;
    }
}
