// What the clips leave of each tile. Where that is part of it, its coverage goes among the masks.
#pragma once

#include "raster/coverage.h"
#include "raster/stream.h"

// Any other value is the offset of TILE_SIDE columns of TILE_SIDE bytes.
enum { CLIP_OUTSIDE = -1, CLIP_INSIDE = -2 };

typedef struct {
    int row;          // of tiles, that the rest is for; -1 at first
    int first_column; // of tiles
    IndexRange cells;
} ClipRow;

// Starts as all zeros.
typedef struct {
    ARRAY(ClipRow) rows; // by clip
    ARRAY(int32_t) cells;
    ARRAY(uint32_t) chain;
    Coverage coverage;
    Bytes levels, drawn;
} Clips;

void clips_begin(Clips *clips, const Stream *stream);
// Quickest if the rows are asked for in order.
int32_t clips_find(Clips *clips, Stream *stream, uint32_t clip, int column, int row);
