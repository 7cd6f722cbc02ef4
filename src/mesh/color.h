// Arithmetic on colours. They stay floats from the scene's call to the rasteriser.
#pragma once

#include "flipbook.h"

#define COLOR_WHITE ((FbColor){ 1, 1, 1, 1 })

static inline FbVec3 color_vector(FbColor color)
{
    return fb_vec3(color.r, color.g, color.b);
}

// In a vector, as branches would be guessed wrong for every other colour.
static inline FbColor color_saturate(FbColor color)
{
    typedef float Floats __attribute__((vector_size(16)));
    typedef int32_t Bits __attribute__((vector_size(16)));
    const Floats one = { 1, 1, 1, 1 };
    Floats v = { color.r, color.g, color.b, color.a };
    Bits is_over = v > one;
    v = (Floats)(((Bits)v & ~(is_over | (v < 0))) | ((Bits)one & is_over));
    return (FbColor){ v[0], v[1], v[2], v[3] };
}

// From an option struct. fb_alpha() marks a zero that is meant.
static inline bool color_is_left_out(FbColor color)
{
    return color.r == 0 && color.g == 0 && color.b == 0 && color.a == 0 && !signbit(color.a);
}

static inline FbColor color_multiply(FbColor a, FbColor b)
{
    return (FbColor){ a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a };
}

static inline bool color_equal(FbColor a, FbColor b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}
