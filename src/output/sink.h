// Where frames go. A sink is opened before the workers are forked. Each worker encodes the bands
// that it draws; what that leaves comes back to the parent, which collects it in order.
#pragma once

#include "image/png_write.h"
#include "render/renderer.h"

typedef ARRAY(int) Frames; // their numbers, ascending

typedef struct Sink Sink;

struct Sink {
    const PreparedRecipe *prepared;
    bool (*encode)(Sink *sink, const Band *band, Bytes *result);
    // The band has no pixels here.
    bool (*collect)(Sink *sink, const Band *band, const Bytes *result);
    // Called once, last; it frees the sink. Unless `complete`, nothing unfinished may stay behind.
    bool (*close)(Sink *sink, bool complete);
    bool reader_left; // set along with a failure that is no fault: the pipe was closed
};

static inline bool band_is_last(const Sink *sink, const Band *band)
{
    return band->top + band->rows.height == sink->prepared->recipe.size.height;
}

// The bare RGBA of a band, for encoders that take that.
static inline bool sink_encode_raw(Sink *, const Band *band, Bytes *result)
{
    array_append(result, band->rows.pixels, image_area(&band->rows) * sizeof(Pixel));
    return true;
}
