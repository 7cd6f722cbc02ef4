// A picture's pixels at the depth at which they are compared.
#pragma once

#include "image/image.h"

#include <math.h>

// Four samples a pixel, with straight alpha: bytes, or 16-bit words if it is deep. Borrowed.
typedef struct {
    const void *rgba; // nullptr if there is no picture
    Size size;
    bool is_deep;
} Samples;

// Red, green, blue and alpha, from 0 to 255 at either depth.
typedef float Levels __attribute__((vector_size(16)));

static inline Levels levels_at(const void *rgba, bool is_deep, size_t pixel)
{
    if (!is_deep) {
        const uint8_t *at = (const uint8_t *)rgba + 4 * pixel;
        return (Levels){ at[0], at[1], at[2], at[3] };
    }
    const uint16_t *at = (const uint16_t *)rgba + 4 * pixel;
    return (Levels){ at[0], at[1], at[2], at[3] } / 257;
}

// In size, whatever its sign.
static inline float levels_largest(Levels levels)
{
    return MAX(MAX(fabsf(levels[0]), fabsf(levels[1])), MAX(fabsf(levels[2]), fabsf(levels[3])));
}

// Rounds.
static inline void levels_store(void *rgba, bool is_deep, size_t pixel, Levels levels)
{
    for (int channel = 0; channel < 4; channel++) {
        if (is_deep)
            ((uint16_t *)rgba)[4 * pixel + channel] = (uint16_t)(levels[channel] * 257 + 0.5f);
        else
            ((uint8_t *)rgba)[4 * pixel + channel] = (uint8_t)(levels[channel] + 0.5f);
    }
}

static inline size_t samples_pixel_bytes(bool is_deep)
{
    return is_deep ? 8 : 4;
}

static inline size_t size_area(Size size)
{
    return (size_t)size.width * (size_t)size.height;
}

static inline bool size_equal(Size a, Size b)
{
    return a.width == b.width && a.height == b.height;
}

// `result` has room for them at that depth.
static inline void samples_convert(Samples samples, bool is_deep, void *result)
{
    for (size_t i = 0; i < size_area(samples.size); i++)
        levels_store(result, is_deep, i, levels_at(samples.rgba, samples.is_deep, i));
}
