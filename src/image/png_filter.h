// PNG's row filters, in both directions.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH,
    FILTER_COUNT
} Filter;

// How many zero bytes must lie before `row` and `above`. They stand for the pixel left of the
// first.
enum { FILTER_MARGIN = 8 };

// `pixel_size` is up to 8 bytes, but 3 or 4 for unfiltering; `size` is the row's bytes.
void png_filter_row(Filter filter, const uint8_t *row, const uint8_t *above, size_t size,
                    int pixel_size, uint8_t *filtered);
void png_unfilter_row(Filter filter, const uint8_t *filtered, const uint8_t *above, size_t size,
                      int pixel_size, uint8_t *row);
