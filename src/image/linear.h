// Between sRGB pixels and linear light, in which a camera averages over time and over its lens.
#pragma once

#include "image/image.h"

// Exact, and slow. The curve carries on above 1.
float srgb_to_linear(float encoded);
float srgb_from_linear(float light);

enum { LINEAR_STEPS = 1 << 14 }; // fine enough that every level comes back as itself

typedef struct {
    float light[256];
    uint8_t level[LINEAR_STEPS + 1];
} LinearTables;

const LinearTables *linear_tables();

// Red, green, blue and alpha from 0 to 1, the colour premultiplied.
typedef float Light __attribute__((vector_size(16)));

static inline unsigned level_from_light(const LinearTables *tables, float light)
{
    return tables->level[(int)(MIN(light, 1) * LINEAR_STEPS + 0.5f)];
}

// Both take or give premultiplied pixels.
static inline Light light_from_pixel(const LinearTables *tables, Pixel pixel)
{
    bool opaque = pixel >= PIXEL_OPAQUE;
    if (!opaque)
        pixel = pixel_unpremultiply(pixel);
    Light light = { tables->light[pixel_channel(pixel, 0)], tables->light[pixel_channel(pixel, 1)],
                    tables->light[pixel_channel(pixel, 2)], 1 };
    return opaque ? light : light * ((float)pixel_alpha(pixel) / 255);
}

static inline Pixel pixel_from_light(const LinearTables *tables, Light light)
{
    unsigned alpha = level_from_unit(light[3]);
    if (alpha == 0)
        return 0;
    light /= light[3];
    Pixel pixel = pixel_make(level_from_light(tables, light[0]), level_from_light(tables, light[1]),
                             level_from_light(tables, light[2]), alpha);
    return alpha == 255 ? pixel : pixel_premultiply(pixel);
}
