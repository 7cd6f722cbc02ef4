// Pictures that scenes and shaders read.
#pragma once

#include "flipbook.h"
#include "image/image.h"
#include "resource/resources.h"

enum { TEXTURE_MAX_SIDE = 16384 }; // llvmpipe's limit

typedef struct {
    Image image;
    bool translucent;
} Texture;

extern const ResourceType TEXTURE_RESOURCE;

// Takes the image's pixels.
FbTexture texture_add(Resources *resources, Image image);
// `path` is used as it is. The handle is zero on failure.
FbTexture texture_load(Resources *resources, const char *path);

// NULL for a handle that was never given out.
static inline const Texture *texture_find(const Resources *resources, FbTexture handle)
{
    return resources_find(resources, &TEXTURE_RESOURCE, handle.id);
}
