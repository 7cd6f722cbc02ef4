// The recipe as each frame carries it, in a PNG text chunk. docs/formats.md describes the text.
#pragma once

#include "image/png_file.h"
#include "render/recipe.h"

#define STAMP_KEYWORD "flipbook:recipe"
#define RENDERER_KEYWORD "flipbook:renderer"

enum { STAMP_FORMAT = 1 };

typedef struct {
    Recipe recipe;
    int frame;
    uint64_t identity;    // equal for the frames of one recipe, wherever its files lay
    uint64_t source_hash; // of the scene's source and assets
} Stamp;

char *stamp_write(const Stamp *stamp);
// The text may be anyone's. `stamp` starts as all zeros; free its recipe afterwards.
bool stamp_parse(Stamp *stamp, const char *text);
bool stamp_read(Stamp *stamp, const PngFile *file);
