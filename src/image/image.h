// Pixels in memory: 8-bit sRGB with alpha, top row first, with no gap between rows.
#pragma once

#include <glib.h>
#include <stdint.h>

// In memory: red, green, blue, alpha. Alpha is straight, except where a comment says premultiplied.
typedef uint32_t Pixel;
static_assert(G_BYTE_ORDER == G_LITTLE_ENDIAN, "a Pixel's lowest byte must be its first");

constexpr uint32_t PIXEL_OPAQUE = 0xff000000;

enum { IMAGE_MAX_SIDE = 32768 };

typedef struct {
    int width, height;
} Size;

typedef struct {
    int width, height;
    Pixel *pixels;
} Image;

static inline Pixel pixel_make(unsigned red, unsigned green, unsigned blue, unsigned alpha)
{
    return red | green << 8 | blue << 16 | alpha << 24;
}

static inline unsigned pixel_channel(Pixel pixel, int channel)
{
    return pixel >> 8 * channel & 255;
}

static inline unsigned pixel_alpha(Pixel pixel)
{
    return pixel >> 24;
}

// Rounds, and saturates outside 0..1.
static inline unsigned level_from_unit(float value)
{
    return (unsigned)(CLAMP(value, 0, 1) * 255 + 0.5f);
}

// Channel by channel, as fractions of 255.
static inline Pixel pixel_multiply(Pixel a, Pixel b)
{
    Pixel product = 0;
    for (int channel = 0; channel < 4; channel++)
        product |= (pixel_channel(a, channel) * pixel_channel(b, channel) + 127) / 255
                   << 8 * channel;
    return product;
}

static inline Pixel pixel_premultiply(Pixel pixel)
{
    return pixel_multiply(pixel, pixel_alpha(pixel) * 0x010101 | PIXEL_OPAQUE);
}

Pixel pixel_unpremultiply(Pixel pixel);
void pixels_fill(Pixel *pixels, size_t count, Pixel value);

static inline Pixel *image_row(const Image *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width;
}

static inline size_t image_area(const Image *image)
{
    return (size_t)image->width * (size_t)image->height;
}

// Leaves the content undefined. An Image of all zeros is ready for this.
void image_resize(Image *image, int width, int height);
void image_free(Image *image);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Image, image_free)
