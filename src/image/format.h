// The ways in which a pixel's red, green, blue and alpha are stored.
#pragma once

#include <stddef.h>

typedef enum { FORMAT_RGBA8, FORMAT_RGBA16, FORMAT_RGBA32F } PixelFormat;

static inline size_t format_bytes(PixelFormat format)
{
    return (size_t)4 << format;
}
