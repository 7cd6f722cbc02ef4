// GL's copies of the scene's textures, and the ways in which they are read.
#pragma once

#include "gl/objects.h"
#include "raster/view.h"

// Texture units. A surface shader's textures follow.
enum { UNIT_IMAGE, UNIT_MASKS, UNIT_SURFACE, UNIT_COUNT = UNIT_SURFACE + SURFACE_MAX_TEXTURES };

// Starts as all zeros.
typedef struct {
    ARRAY(GLuint) by_id;
    GLuint samplers[FB_FILTER_NEAREST + 1][FB_WRAP_MIRROR + 1][FB_WRAP_MIRROR + 1];
} Textures;

// Here FB_WRAP_AUTO clamps.
void textures_bind(Textures *textures, const View *view, GLuint unit, Sampler sampler);
void textures_unbind_samplers(void);
