// Chooses where a tile's samples lie, from the edges that are in it.
#pragma once

#include "raster/stream.h"

// Primitives with one state: a draw call.
typedef struct {
    uint32_t state;
    uint32_t first_index, index_count;
    int32_t clip; // as clips_find() gives it
} Run;

typedef struct {
    // There is no edge that needs samples, so one a pixel is as good as four.
    bool has_one_sample;
    // Four lie on a square grid, which over all directions beats multisampling's rotated one and
    // takes one drawing. But edges near upright, or near level, get only two steps from it. Sliding
    // its rows or its columns against each other, by up to 1/8 of a pixel, gives them four, for
    // drawing twice. The slides grow smoothly with such edges, so nothing pops as an edge turns.
    float slide_x, slide_y;
} Pattern;

Pattern pattern_for_tile(const Stream *stream, const Run *runs, uint32_t run_count,
                         const uint32_t *indices, int column, int row);
