// Finishes a picture block by block: adds the narrow layers to the wide ones, and prints them.
#pragma once

#include "lens/wide.h"

typedef struct {
    const Sharp *sharp;
    const Survey *survey;
    const Wide *wide; // already blurred
    int top;          // of the rows, in the frame
    Image *rows;
} Print;

void narrow_blur(const Print *print);
