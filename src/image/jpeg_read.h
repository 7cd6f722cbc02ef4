// Decoding a JPEG, through libjpeg: colour, grey or CMYK, turned upright as its EXIF says.
#pragma once

#include "base/array.h"
#include "image/codec.h"

// `profile` gets the ICC profile if there is one, unless it is nullptr.
bool jpeg_decode(ByteView bytes, int max_side, Image *image, Bytes *profile);
