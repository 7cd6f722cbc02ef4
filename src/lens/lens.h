// Depth of field from one sharp picture and its depths.
//
// The picture is sliced into layers by how far out of focus each pixel is; a pixel between two
// layers is shared by both. Each layer is blurred by its own disc, in linear light, and laid over
// those behind it. Dividing by the blurred coverage of all that is at or behind a layer fills in
// what nearer things hid (Ikoma and others, 2021). So sharp things get no halo, near blur spreads
// over what is behind, and the cost depends on neither the number of objects nor the width of the
// blur.
#pragma once

#include "lens/image.h"

// It keeps its memory from one picture to the next.
typedef struct LensBlur LensBlur;

LensBlur *lens_new();

// Starts on `result`, which is some rows of a picture `height` tall. `near` has those rows and a
// block on each side, and must stay as it is until the end. Unless it is the whole picture,
// `nearest` has for each row of blocks a view depth that nothing there is nearer than.
// Blur reaches in from far outside. Returns all the rows that bear on the result.
Rows lens_begin(LensBlur *lens, const LensImage *near, const float *nearest, int height,
                const Buffer *result);
// Takes those rows from the top down, in any pieces; `near` itself must be one of them. The others
// are not kept.
void lens_gather(LensBlur *lens, const LensImage *piece);
// Fills the result.
void lens_end(LensBlur *lens);
