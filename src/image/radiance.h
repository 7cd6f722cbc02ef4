// Radiance's .hdr pictures, which hold light of any brightness.
#pragma once

#include "image/linear.h"

// Linear RGB, top row first. The fourth channel is the user's own.
typedef struct {
    int width, height;
    Light *pixels;
} LightImage;

static inline void light_image_free(LightImage *image)
{
    g_clear_pointer(&image->pixels, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LightImage, light_image_free)

// Averages squares of pixels as it reads, until the picture is no wider than `max_width`.
// `bytes` ends in a zero that is not counted.
bool radiance_decode(const unsigned char *bytes, size_t size, int max_width, LightImage *image);
