// What a shader's texture holds, and how it is read. Nothing here needs a context.
#pragma once

#include <stddef.h>

typedef enum { SHAPE_2D, SHAPE_CUBE, SHAPE_3D } TextureShape;

typedef enum { CHANNEL_BYTE, CHANNEL_SRGB, CHANNEL_SHORT, CHANNEL_HALF, CHANNEL_FLOAT } ChannelType;

// Rows go up from v = 0, with no gap between them. A cube's faces are +x, -x, +y, -y, +z, -z.
typedef struct {
    TextureShape shape;
    ChannelType type;
    int channels;
    int width, height, depth; // a cube's depth is 6
    void *data;
} Texels;

static inline size_t texels_row_bytes(const Texels *texels)
{
    size_t bytes = texels->type == CHANNEL_FLOAT ? 4 : texels->type >= CHANNEL_SHORT ? 2 : 1;
    return bytes * (size_t)texels->channels * (size_t)texels->width;
}

static inline size_t texels_layer_bytes(const Texels *texels)
{
    return texels_row_bytes(texels) * (size_t)texels->height;
}

typedef enum { MIPMAPS_NONE, MIPMAPS_NEAREST, MIPMAPS_LINEAR } MipmapFilter;
typedef enum { EDGE_CLAMP, EDGE_REPEAT, EDGE_MIRROR } EdgeMode;

// All zeros is linear and clamped.
typedef struct {
    bool shrinks_nearest, enlarges_nearest;
    MipmapFilter mipmaps;
    EdgeMode edge;
} SamplerState;
