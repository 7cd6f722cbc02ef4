// The picture that builds up when a scene never clears. It is kept in floats: in bytes, a slow fade
// would stall and leave ghosts.
#pragma once

#include "base/array.h"
#include "flipbook.h"
#include "image/image.h"

typedef struct {
    ARRAY(float) levels; // four a pixel, premultiplied
    int frames;          // laid so far
} Trails;

// Fades toward the background by its alpha, then lays `frame` on top. Trails start as all zeros.
void trails_add(Trails *trails, const Image *frame, FbColor background, bool transparent);
void trails_print(const Trails *trails, Image *image);
