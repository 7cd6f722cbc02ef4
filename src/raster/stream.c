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

enum { DIGITS = 3, DIGIT_BITS = 11, BUCKETS = 1 << DIGIT_BITS };

// For a radix sort. Floats order as their bits do, once negative ones are turned about.
static uint32_t digit_of(const Primitive *primitive, int digit)
{
    uint32_t bits = 0;
    memcpy(&bits, &primitive->distance, sizeof bits);
    return (bits >> 31 ? bits : ~bits & INT32_MAX) >> digit * DIGIT_BITS & (BUCKETS - 1);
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
    enum { FEW = 64 };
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
    uint32_t starts[DIGITS][BUCKETS] = {};
    for (size_t i = 0; i < count; i++) {
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][digit_of(&from[i], digit)]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
        uint32_t *next = starts[digit];
        if (next[digit_of(from, digit)] == count)
            continue;
        for (uint32_t bucket = 0, start = 0; bucket < BUCKETS; bucket++) {
            start += next[bucket];
            next[bucket] = start - next[bucket];
        }
        for (size_t i = 0; i < count; i++)
            to[next[digit_of(&from[i], digit)]++] = from[i];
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
