// A picture file that is open to be compared: a PNG, a JPEG or a WebP, still or animated.
#pragma once

#include "image/apng.h"
#include "image/color_space.h"
#include "image/samples.h"
#include "image/webp_read.h"

// Starts as all zeros. Opening it again uses the same memory.
typedef struct {
    const char *path; // borrowed
    Codec codec;
    PngFile png; // holds the bytes of any kind; the rest of it is only for a PNG
    Size size;
    bool is_deep;
    int frame_count;
    int plays; // 0 for ever
    ColorSpace color_space;
    Samples frame; // the one last read
    int frames_read;
    double delay; // seconds that it stays
    Apng apng;
    WebpReader webp;
    Image decoded; // of a JPEG or a WebP
    Bytes canvas;
} Picture;

// Errors name the path.
bool picture_open(Picture *picture, const char *path);
// The same for bytes that are in `picture->png` already.
bool picture_parse(Picture *picture, const char *path);
// Decodes a frame, counting from 0. Going back starts over. All must be read at one depth.
bool picture_seek(Picture *picture, int frame, bool is_deep);
void picture_close(Picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_close)

// The PNG, or nullptr if it is of another kind.
static inline const PngFile *picture_png(const Picture *picture)
{
    return picture->codec == CODEC_PNG ? &picture->png : nullptr;
}

// Whether a file is a picture of any kind, readable or not, going by its name or else its bytes.
bool file_is_picture(const char *path);
