// The ways in which a pixel is stored.
#pragma once

#include <stddef.h>

typedef enum {
    FORMAT_RGBA8,
    FORMAT_RGBA16,
    FORMAT_RGBA32F,
    FORMAT_DEPTH, // one float
} PixelFormat;

static inline size_t format_bytes(PixelFormat format)
{
    return format == FORMAT_DEPTH ? sizeof(float) : (size_t)4 << format;
}

static inline float format_white(PixelFormat format)
{
    return format == FORMAT_RGBA8 ? 255 : format == FORMAT_RGBA16 ? 65535 : 1;
}
