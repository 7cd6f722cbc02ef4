// Between sRGB values of any depth and linear light. These are polynomials, within 2e-6 of IEC
// 61966-2-1, so that loops over them vectorise and give the same bits everywhere.
#pragma once

#include "base/simd.h"
#include "image/buffer.h"

#include <math.h>

typedef struct {
    float red, green, blue, alpha;
} Rgba;

INLINE float saturate(float value)
{
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

// Goes through (1, 1), so that white stays white.
INLINE float polynomial_about_one(float x, const float c[6])
{
    float d = x - 1;
    return 1 + d * (c[0] + d * (c[1] + d * (c[2] + d * (c[3] + d * (c[4] + d * c[5])))));
}

INLINE float srgb_decode(float value)
{
    const float power_08[] = { 0.799900186f, -0.0825528296f, 0.0106504059f,
                               -0.09669242f, -0.126086588f,  -0.104221138f };
    float base = 1 + (value - 1) * (1 / 1.055f);
    float curve = base * base * polynomial_about_one(sqrtf(base), power_08);
    return value > 0.04045f ? curve : value * (1 / 12.92f);
}

INLINE float srgb_encode(float light)
{
    const float of_fourth_root[] = { 1.75842507f,   0.588260024f,  -0.0486604229f,
                                     0.0776031251f, 0.0789263574f, 0.0631497462f };
    float curve = polynomial_about_one(sqrtf(sqrtf(light)), of_fourth_root);
    return light > 0.0031308f ? curve : light * 12.92f;
}

// Added light has colour but no coverage, so alpha is first raised enough to carry it.
INLINE Rgba rgba_unpremultiply(Rgba color)
{
    float alpha = MAX(color.red, color.green), other = MAX(color.blue, color.alpha);
    alpha = MAX(alpha, other);
    float scale = 1 / (alpha > 1e-12f ? alpha : 1e-12f);
    return (Rgba){ saturate(color.red * scale), saturate(color.green * scale),
                   saturate(color.blue * scale), saturate(alpha) };
}

// Both take and give premultiplied colours.
INLINE Rgba rgba_decode(Rgba color)
{
    Rgba c = rgba_unpremultiply(color);
    return (Rgba){ srgb_decode(c.red) * c.alpha, srgb_decode(c.green) * c.alpha,
                   srgb_decode(c.blue) * c.alpha, c.alpha };
}

INLINE Rgba rgba_encode(Rgba light)
{
    Rgba c = rgba_unpremultiply(light);
    return (Rgba){ srgb_encode(c.red) * c.alpha, srgb_encode(c.green) * c.alpha,
                   srgb_encode(c.blue) * c.alpha, c.alpha };
}

// The same in place, for pixels in FORMAT_RGBA32F.
void pixels_decode(void *pixels, size_t count);
void pixels_encode(void *pixels, size_t count);

// Fills `result`, which has its format and rows already, with straight alpha.
void buffer_unpremultiply(const Buffer *buffer, const Buffer *result);
