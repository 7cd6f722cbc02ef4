// A frame ends with a checksum of its pixels. Editors copy the recipe along, so only this can tell
// an edited frame from a true one.
#pragma once

#include "image/png_file.h"
#include "image/png_write.h"

typedef struct {
    DeflateSum stream;
    uint64_t crc, size; // of the pixels' bytes
} Checksum;

Checksum checksum_of_band(const Image *rows, DeflateSum stream);
// The sum of the bands so far, which starts as all zeros, with one more.
Checksum checksum_join(Checksum before, Checksum band);
// Appends what follows a PNG's last band.
void checksum_end_png(Checksum sum, Bytes *out);

typedef enum { PIXELS_UNCHANGED, PIXELS_CHANGED, PIXELS_UNREADABLE } PixelState;

// A file that has lost its checksum counts as changed; one that was only compressed anew does not.
PixelState checksum_verify(const PngFile *file);
