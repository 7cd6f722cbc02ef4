// A frame as a PNG that carries its recipe, encoded band by band in workers and joined in the
// parent.
#pragma once

#include "output/checksum.h"
#include "output/sink.h"

// A frame that is all one band is complete in `result`. Otherwise it needs frame_png_join().
void frame_png_encode(const PreparedRecipe *prepared, Compression compression, const Band *band,
                      Bytes *result);

typedef struct {
    Checksum sum;
    Bytes bytes; // the next part of the file
} FrameJoiner;

// Takes each result in turn. A joiner starts as all zeros.
void frame_png_join(FrameJoiner *joiner, const PreparedRecipe *prepared, const Band *band,
                    const Bytes *result);

static inline bool band_is_whole(const PreparedRecipe *prepared, const Band *band)
{
    return band->rows.height == prepared->recipe.size.height;
}
