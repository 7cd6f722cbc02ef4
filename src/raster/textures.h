// GL's copies of the scene's textures, and the ways in which they are read.
#pragma once

#include "gl/objects.h"
#include "raster/view.h"

// Texture units. A surface shader's textures follow.
enum { UNIT_IMAGE, UNIT_MASKS, UNIT_SURFACE, UNIT_COUNT = UNIT_SURFACE + SURFACE_MAX_TEXTURES };

// A copy of a temporary texture. It is kept for a while, as the next frame often has its like.
typedef struct {
    uint64_t key;
    size_t area;
    uint32_t frame; // the last stage_serial that used it
    GLuint name;
} KeyedTexture;

// Starts as all zeros.
typedef struct {
    ARRAY(GLuint) by_id;
    ARRAY(KeyedTexture) keyed;
    size_t keyed_area;

    GLuint samplers[FILTER_BILINEAR + 1][FB_WRAP_MIRROR + 1][FB_WRAP_MIRROR + 1];
} Textures;

// Here FB_WRAP_AUTO clamps.
void textures_bind(Textures *textures, const View *view, GLuint unit, Sampler sampler);
void textures_unbind_samplers();
