// Finishes a picture block by block: adds the narrow layers to the wide ones, and writes them out.
#pragma once

#include "lens/wide.h"

// Starts as all zeros. The caller sets the first four.
typedef struct {
    const LensImage *sharp;
    const LayerMap *map;
    const Wide *wide; // already blurred
    const Buffer *result;

    Slicer slicer;
    Stack stacks[STACK_COUNT];
} Narrow;

void narrow_blur(Narrow *narrow);
