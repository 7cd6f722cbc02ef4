// Pictures that scenes and shaders read.
#pragma once

#include "flipbook.h"
#include "image/image.h"
#include "resource/resources.h"

enum { TEXTURE_MAX_SIDE = 16384 }; // llvmpipe's limit

// Fills an image that has the texture's size, with premultiplied pixels.
typedef bool (*TexturePainter)(const void *job, Image *image);

typedef struct {
    Image image; // without pixels, if it is painted
    bool translucent;
    bool fades_out;   // its border is all but clear
    bool is_straight; // it is filtered as it is: in 8 bits, which is faster, and not premultiplied
    // Of a temporary. Its id means another texture in the next frame, but this stands for its
    // pixels.
    uint64_t key;
    TexturePainter paint;
    void *job;
} Texture;

extern const ResourceType TEXTURE_RESOURCE;

// Takes the image's pixels.
FbTexture texture_add(Resources *resources, Image image);
// The same, but after setup it is a temporary.
FbTexture texture_add_made(Resources *resources, Image image);
// A temporary that is painted only if and when a worker draws with it. The bytes of the job are
// copied, and must hold all that decides the pixels.
FbTexture texture_add_painted(Resources *resources, Size size, TexturePainter paint,
                              const void *job, size_t job_size);
// `path` is used as it is. The handle is zero on failure.
FbTexture texture_load(Resources *resources, const char *path);

// nullptr for a handle that was never given out.
static inline const Texture *texture_find(const Resources *resources, FbTexture handle)
{
    return resources_find(resources, &TEXTURE_RESOURCE, handle.id);
}
