// A Gaussian blur whose cost does not grow with its width. A wide one is done on a smaller copy of
// the picture, made and enlarged again with a tent filter. What lies outside the picture has no
// weight, so edges neither darken nor smear.
#pragma once

#include "flipbook.h"
#include "image/buffer.h"

typedef enum {
    BLUR_COLORS,
    BLUR_SHAPE,      // alpha alone, in the colour `tint`
    BLUR_HIGHLIGHTS, // what is brighter than `threshold`, as light that covers nothing
} BlurSubject;

// In pixels.
typedef struct {
    float sigma;
    float shift_x, shift_y; // of the result
    BlurSubject subject;
    FbColor tint; // premultiplied
    float threshold;
} Blur;

// How many rows on each side of the result the source must have, as far as the picture does.
int blur_reach(const Blur *blur);
// The picture is `height` tall. How it is split into results changes no pixel.
void blur_apply(const Blur *blur, const Buffer *source, int height, const Buffer *result);
