// Lays one picture over another, by the W3C's Compositing and Blending Level 1.
#pragma once

#include "flipbook.h"
#include "image/buffer.h"

// The base is first multiplied by 1 - `fade`, and has `wash` added. Then the source goes on it.
typedef struct {
    FbLayerBlend mode;
    float opacity; // may be above 1
    FbMask mask;
    float fade;
    FbColor wash; // premultiplied
} Blending;

// The source's first column is the base's column `left`, and all its rows are used. The mask, if
// there is one, lies as the base does. A source with no pixels is clear. Sources that share rows
// must come from left to right, and together span the base.
void blend(const Blending *blending, const Buffer *base, int left, const Buffer *source,
           const Buffer *mask);
