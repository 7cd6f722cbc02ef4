#include "render/lasting.h"

#include "base/process.h"
#include "base/stats.h"

#include <pthread.h>

struct Lasting {
    pthread_barrier_t *barrier;
    ARRAY(Buffer) buffers;
    bool was_written, was_read; // since the workers last met
};

static size_t bytes_of(const Buffer *buffer)
{
    return buffer_area(buffer) * format_bytes(buffer->format);
}

Lasting *lasting_new(const Plan *plan, int workers)
{
    Lasting *lasting = g_new0(Lasting, 1);
    lasting->barrier = process_share(sizeof *lasting->barrier);
    pthread_barrierattr_t attributes;
    pthread_barrierattr_init(&attributes);
    pthread_barrierattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_barrier_init(lasting->barrier, &attributes, (unsigned)workers);
    array_each (target, &plan->lasting) {
        Size size = target_size(target, plan->size);
        Buffer buffer = { target->format, size.width, .rows = { 0, size.height } };
        if (!target->stays_in_gl)
            buffer.pixels = process_share(bytes_of(&buffer));
        array_push(&lasting->buffers, buffer);
    }
    return lasting;
}

void lasting_free(Lasting *lasting)
{
    array_each (buffer, &lasting->buffers) {
        if (buffer->pixels)
            process_unshare(buffer->pixels, bytes_of(buffer));
    }
    // Destroying the barrier would wait for a worker that was ended while it stood there.
    process_unshare(lasting->barrier, sizeof *lasting->barrier);
    array_free(&lasting->buffers);
    g_free(lasting);
}

Buffer *lasting_buffer(Lasting *lasting, int number)
{
    return &lasting->buffers.items[number];
}

static void meet(Lasting *lasting)
{
    pthread_barrier_wait(lasting->barrier);
    lasting->was_written = lasting->was_read = false;
    stats_lap(TIME_UNCOUNTED);
}

void lasting_before_writing(Lasting *lasting)
{
    if (lasting->was_read)
        meet(lasting);
}

void lasting_after_writing(Lasting *lasting)
{
    lasting->was_written = true;
}

void lasting_before_reading_others(Lasting *lasting)
{
    if (lasting->was_written)
        meet(lasting);
    lasting->was_read = true;
}
