// What kind of picture a file holds, going by its bytes, and what the readers of all kinds share.
#pragma once

#include "image/image.h"

// Borrowed.
typedef struct {
    const uint8_t *data;
    size_t size;
} ByteView;

typedef enum {
    CODEC_UNKNOWN,
    CODEC_PNG,
    CODEC_JPEG,
    CODEC_WEBP,
    CODEC_BMP,
    CODEC_TGA,
    CODEC_OTHER, // a picture, but of a kind that has no reader here
} Codec;

enum { CODEC_SNIFF_SIZE = 32 }; // the bytes that tell

Codec codec_of(ByteView bytes);
// "JPEG", "GIF", ...; nullptr for CODEC_UNKNOWN.
const char *codec_name(ByteView bytes);
// Says what the bytes are, and that only the formats in `readable` will do.
bool codec_refuse(ByteView bytes, const char *readable);
bool codec_check_size(int64_t width, int64_t height, int max_side);
