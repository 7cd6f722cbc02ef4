// Decodes a picture from its bytes, in whatever format they turn out to be: PNG, JPEG, WebP, BMP or
// TGA. Values are taken as stored: colour profiles are not applied.
#pragma once

#include "image/image.h"

// `image` is resized to fit, and is the caller's to free even after a failure. A JPEG is turned
// upright, and an animation gives its first picture. One with a side over `max_side` is refused
// before any memory is set aside. Errors begin with `name`.
bool image_decode(const char *name, const void *bytes, size_t size, int max_side, Image *image);
