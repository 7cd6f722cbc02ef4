// Rows of pixels to the filtered, compressed data of a PNG. The result is raw deflate that ends on
// a byte and refers to nothing before it, so bands compressed apart can simply be joined.
#pragma once

#include "base/array.h"
#include "image/buffer.h"

typedef enum { COMPRESSION_FAST, COMPRESSION_SMALL } Compression;

// What zlib's closing checksum needs to know of a band.
typedef struct {
    uint64_t adler, length;
} DeflateSum;

// The sum of the bands so far, which starts as all zeros, with one more.
DeflateSum deflate_join(DeflateSum before, DeflateSum band);

// Appends to `out` the first 3 or 4 channels of RGBA8, or the first 1, 3 or 4 of RGBA16.
DeflateSum png_deflate(const Buffer *rows, int channels, Compression compression, Bytes *out);
