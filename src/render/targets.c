#include "render/targets.h"

#include "gl/upload.h"

void targets_release(Targets *targets, TargetId id)
{
    TargetStore *store = targets_store(targets, id);
    if (store->buffer.capacity > 0)
        array_push(&targets->spares, store->buffer);
    *store = (TargetStore){ .texture = store->texture };
}

void targets_begin(Targets *targets, const Frame *frame)
{
    targets->frame = frame;
    for (TargetId id = FRAME_DEPTH + 1; id < targets->stores.count; id++)
        targets_release(targets, id);
    while (targets->stores.count <= frame->targets.count)
        array_push(&targets->stores, (TargetStore){});
    int number = 0;
    for (TargetId id = 1; id <= frame->targets.count; id++) {
        if (frame_target(frame, id)->lasts)
            targets_store(targets, id)->buffer = *lasting_buffer(targets->lasting, number++);
    }
}

// The smallest that is large enough, or else the largest.
static Buffer take_spare(Targets *targets, size_t bytes)
{
    Buffer *best = nullptr;
    array_each (spare, &targets->spares) {
        if (!best ||
            (best->capacity < bytes ? spare->capacity > best->capacity
                                    : spare->capacity >= bytes && spare->capacity < best->capacity))
            best = spare;
    }
    if (!best)
        return (Buffer){};
    Buffer taken = *best;
    *best = targets->spares.items[--targets->spares.count];
    return taken;
}

Buffer *targets_write(Targets *targets, TargetId id, Rows rows)
{
    const Target *target = frame_target(targets->frame, id);
    TargetStore *store = targets_store(targets, id);
    store->is_uploaded = false;
    if (!store->buffer.pixels && !target->stays_in_gl) {
        int width = target_size(target, targets->frame_size).width;
        store->buffer = take_spare(targets, (size_t)width * (size_t)rows_count(rows) *
                                                format_bytes(target->format));
        buffer_resize(&store->buffer, target->format, width, rows);
    }
    return &store->buffer;
}

unsigned targets_texture(Targets *targets, TargetId id, bool wants_mipmaps)
{
    TargetStore *store = targets_store(targets, id);
    if (!store->is_uploaded || (wants_mipmaps && !store->has_mipmaps)) {
        gl_upload(&store->texture, &store->buffer, wants_mipmaps);
        store->is_uploaded = true;
        store->has_mipmaps = wants_mipmaps;
    }
    return store->texture;
}
