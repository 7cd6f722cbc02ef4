// A worker's pixels for the targets of a frame. Memory is used again once its readers are done.
#pragma once

#include "raster/projection.h"
#include "render/lasting.h"

typedef struct {
    Buffer buffer;
    Projection projection; // that gives a depth its meaning
    bool has_faint_part;   // that was left out of it, for the lens to take apart
    unsigned texture;      // GL's copy; 0 until a pass has asked for it
    bool is_uploaded, has_mipmaps;
} TargetStore;

// Starts as all zeros, but for the first two.
typedef struct {
    Size frame_size;
    Lasting *lasting;
    const Frame *frame;
    ARRAY(TargetStore) stores; // by TargetId
    ARRAY(Buffer) spares;
} Targets;

// Lets go of all the pixels but those of FRAME_DEPTH, which builds up over a shutter's moments.
void targets_begin(Targets *targets, const Frame *frame);
// A target that is not yet written gets these rows, undefined.
Buffer *targets_write(Targets *targets, TargetId id, Rows rows);
void targets_release(Targets *targets, TargetId id);

static inline TargetStore *targets_store(const Targets *targets, TargetId id)
{
    return &targets->stores.items[id];
}

static inline const Buffer *targets_read(const Targets *targets, TargetId id)
{
    return &targets_store(targets, id)->buffer;
}

// The whole target as a GL texture: premultiplied, top row first. A depth is in its red.
unsigned targets_texture(Targets *targets, TargetId id, bool wants_mipmaps);
