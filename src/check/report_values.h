// The values of a pair's pixels, for the report to show under the pointer. A page that is opened
// from disk may show a picture but not read it, so they travel as a script; report/pixels.js
// reads it.
#pragma once

#include "base/array.h"
#include "image/samples.h"

// How each such script begins.
#define REPORT_VALUES_MARK "flipbookValues("

// `sides` are the expected and the actual. Appends to `script`.
void report_values_encode(const Samples sides[2], Bytes *script);
