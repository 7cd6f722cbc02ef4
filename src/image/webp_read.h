// Decoding a WebP, still or animated, through libwebp.
#pragma once

#include "image/codec.h"

typedef struct {
    Size size;
    int frame_count;
    int plays;        // of an animation; 0 for ever
    ByteView profile; // ICC; empty if there is none
    struct WebPAnimDecoder *decoder;
    int elapsed; // milliseconds
} WebpReader;

// `reader` starts as all zeros, and borrows the bytes.
bool webp_open(WebpReader *reader, ByteView bytes, int max_side);
// The whole picture as the next frame leaves it, and how many milliseconds it stays.
bool webp_next_frame(WebpReader *reader, Image *image, int *delay);
void webp_close(WebpReader *reader);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WebpReader, webp_close)
