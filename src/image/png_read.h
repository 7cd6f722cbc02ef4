// Decoding any valid PNG to RGBA. Values are taken as stored: gamma and colour profiles are not
// applied.
#pragma once

#include "image/png_file.h"

// To 8 bits a channel. `image` is resized to fit.
bool png_decode(const PngFile *file, Image *image);
// To 8 or 16 bits a channel; `samples` has room for four a pixel.
bool png_decode_samples(const PngFile *file, bool is_deep, void *samples);
