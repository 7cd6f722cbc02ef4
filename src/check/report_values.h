// The values of a pair's pixels, for the report to show under the pointer. A page that is opened
// from disk may show a picture but not read it, so they travel as a script; report/pixels.js
// reads it.
#pragma once

#include "base/array.h"
#include "image/image.h"

#include <stdbool.h>

// How each such script begins.
#define REPORT_VALUES_MARK "flipbookValues("

// Four samples a pixel, with straight alpha: bytes, or 16-bit words if it is deep.
typedef struct {
    const void *rgba; // NULL if there is no picture
    Size size;
    bool is_deep;
} Samples;

// `sides` are the expected and the actual. Appends to `script`.
void report_values_encode(const Samples sides[2], Bytes *script);
