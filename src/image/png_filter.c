#include "image/png_filter.h"

#include "base/simd.h"

#include <glib.h>

INLINE uint8_t predict(Filter filter, int16_t left, int16_t above, int16_t diagonal)
{
    switch (filter) {
    case FILTER_SUB:
        return (uint8_t)left;
    case FILTER_UP:
        return (uint8_t)above;
    case FILTER_AVERAGE:
        return (uint8_t)((left + above) >> 1);
    case FILTER_PAETH: {
        int16_t to_left = (int16_t)abs(above - diagonal), to_above = (int16_t)abs(left - diagonal);
        int16_t to_diagonal = (int16_t)abs(left + above - 2 * diagonal);
        int16_t other = to_above <= to_diagonal ? above : diagonal;
        return (uint8_t)(to_left <= MIN(to_above, to_diagonal) ? left : other);
    }
    default:
        return 0;
    }
}

// With the filter a constant, each loop is compiled for that filter alone.
#define FOR_THE_FILTER(function, filter, ...)                                                      \
    ((filter) == FILTER_SUB       ? function(FILTER_SUB, __VA_ARGS__)                              \
     : (filter) == FILTER_UP      ? function(FILTER_UP, __VA_ARGS__)                               \
     : (filter) == FILTER_AVERAGE ? function(FILTER_AVERAGE, __VA_ARGS__)                          \
     : (filter) == FILTER_PAETH   ? function(FILTER_PAETH, __VA_ARGS__)                            \
                                  : function(FILTER_NONE, __VA_ARGS__))

INLINE void subtract(Filter filter, const uint8_t *row, const uint8_t *above, size_t size,
                     int pixel_size, uint8_t *restrict filtered)
{
    const uint8_t *left = row - pixel_size, *diagonal = above - pixel_size;
    for (size_t i = 0; i < size; i++)
        filtered[i] = (uint8_t)(row[i] - predict(filter, left[i], above[i], diagonal[i]));
}

VECTORIZED static void filter_row(Filter filter, const uint8_t *row, const uint8_t *above,
                                  size_t size, int pixel_size, uint8_t *filtered)
{
    FOR_THE_FILTER(subtract, filter, row, above, size, pixel_size, filtered);
}

void png_filter_row(Filter filter, const uint8_t *row, const uint8_t *above, size_t size,
                    int pixel_size, uint8_t *filtered)
{
    filter_row(filter, row, above, size, pixel_size, filtered);
}

// Each pixel waits for the one to its left, which is slow. But rendered frames are mostly flat:
// a stretch that equals the row above can be recognised, and copied, a vector at a time.
enum { STRETCH = 96 }; // a whole number of pixels of either size

INLINE bool repeats_above(Filter filter, const uint8_t *filtered, const uint8_t *above,
                          int pixel_size, const uint8_t *row)
{
    uint8_t expected[STRETCH], difference = 0;
    subtract(filter, above, above, STRETCH, pixel_size, expected);
    for (int i = 0; i < STRETCH; i++)
        difference |= expected[i] ^ filtered[i];
    for (int i = 1; i <= pixel_size; i++)
        difference |= row[-i] ^ above[-i];
    return difference == 0;
}

INLINE void add(Filter filter, const uint8_t *filtered, const uint8_t *above, size_t size,
                int pixel_size, uint8_t *restrict row)
{
    bool looks_left = filter != FILTER_NONE && filter != FILTER_UP;
    for (size_t start = 0; start < size; start += STRETCH) {
        size_t end = MIN(start + STRETCH, size);
        if (looks_left && end - start == STRETCH &&
            repeats_above(filter, filtered + start, above + start, pixel_size, row + start)) {
            memcpy(row + start, above + start, STRETCH);
            continue;
        }
        const uint8_t *left = row - pixel_size, *diagonal = above - pixel_size;
        for (size_t i = start; i < end; i++)
            row[i] = (uint8_t)(filtered[i] + predict(filter, left[i], above[i], diagonal[i]));
    }
}

VECTORIZED static void unfilter_row(Filter filter, const uint8_t *filtered, const uint8_t *above,
                                    size_t size, int pixel_size, uint8_t *row)
{
    if (pixel_size == 3)
        FOR_THE_FILTER(add, filter, filtered, above, size, 3, row);
    else
        FOR_THE_FILTER(add, filter, filtered, above, size, 4, row);
}

void png_unfilter_row(Filter filter, const uint8_t *filtered, const uint8_t *above, size_t size,
                      int pixel_size, uint8_t *row)
{
    unfilter_row(filter, filtered, above, size, pixel_size, row);
}
