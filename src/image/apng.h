// Plays a PNG: a still one, or an animated one frame by frame.
#pragma once

#include "image/png_file.h"

// A frame's place and fate, as its fcTL chunk gives them.
typedef struct {
    int x, y;
    Size size;
    double delay; // seconds
    int disposal, blending;
} ApngFrame;

typedef struct {
    const PngFile *file;
    const PngChunk *animation, *palette, *transparency; // each may be nullptr
    int frame_count; // a picture that only players of stills show counts, and comes first
    int plays;       // 0 for ever
    size_t next_chunk;
    ApngFrame last;
    Bytes behind; // what the last frame covered, if it is to be put back
} Apng;

// `apng` starts as all zeros, and borrows the file. Errors name its path.
bool apng_open(Apng *apng, const PngFile *file);
// Draws the next frame over the one before. `canvas` has room for the whole picture's Samples.
bool apng_next_frame(Apng *apng, bool is_deep, void *canvas, double *delay);
void apng_close(Apng *apng);
