// All that decides how a string is laid out, apart from its size. Lengths are in ems.
#pragma once

#include "text/face.h"

enum { MAX_FACES = 16 };

// A character comes from the first of the faces that has it.
typedef struct {
    Face *faces[MAX_FACES];
    size_t count;
} Font;

// It has no padding, so its bytes can be a key.
typedef struct {
    const Font *font;
    FontSettings axes, features;
    FbAlign align;
    FbBaseline baseline;
    float wrap_width; // 0 for none
    float line_height, letter_spacing;
    uint32_t unused;
} TextStyle;
