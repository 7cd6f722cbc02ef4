// The pixels that a comparison leaves out.
#pragma once

#include "base/array.h"
#include "image/samples.h"

// From the top left.
typedef struct {
    int x, y, width, height;
} MaskRegion;

typedef ARRAY(MaskRegion) MaskRegions;

// All zeros leaves nothing out.
typedef struct {
    MaskRegions regions;
    Bytes painted;    // not zero wherever one of its pictures is not black
    Size size;        // of those pictures
    const char *path; // of the first of them; borrowed
} Mask;

// Adds a PNG, as it looks over black.
bool mask_add_picture(Mask *mask, const char *path);
// Makes `ignored` a byte for each pixel of a picture, or empty if nothing is left out, and counts
// those that are. Fails if the mask does not fit the picture, or leaves nothing of it.
bool mask_apply(const Mask *mask, Size size, Bytes *ignored, int64_t *count);
void mask_free(Mask *mask);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mask, mask_free)
