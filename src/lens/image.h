// What the lens is given.
#pragma once

#include "image/buffer.h"

// Rows are given and asked for in whole blocks of this many, counted from the picture's top.
enum { LENS_BLOCK_SIDE = 64 };

// The circle of confusion's radius in pixels is `at_infinity - slope * stored depth`: negative in
// front of the focus.
typedef struct {
    float at_infinity, slope;
    float nearest; // the near plane's view depth
    float limit;   // wider blur is drawn at this radius
} Defocus;

// Some rows of a picture, as a pinhole sees them.
typedef struct {
    Defocus defocus;
    Buffer color; // in FORMAT_RGBA16; or, if it is opaque, FORMAT_RGBA8. So is the result
    Buffer depth; // the near plane's view depth over the pixel's; the same rows
    bool has_alpha;
} LensImage;
