// The recipe as each frame carries it, in a PNG text chunk. docs/formats.md describes the text.
#pragma once

#include "image/png_file.h"
#include "render/recipe.h"

#define RECIPE_KEYWORD "flipbook:recipe"
#define RENDERER_KEYWORD "flipbook:renderer"

enum { RECIPE_FORMAT = 1 };
// Raised by each release that changes pixels.
enum { PICTURE_REVISION = 2 };

typedef struct {
    Recipe recipe;
    int frame;
    int revision;         // the PICTURE_REVISION of the flipbook that drew it
    uint64_t identity;    // equal for the frames of one recipe, wherever its files lay
    uint64_t source_hash; // of the scene's source and assets
} Metadata;

char *metadata_write(const Metadata *metadata);
// The text may be anyone's. `metadata` starts as all zeros; free its recipe afterwards.
bool metadata_parse(Metadata *metadata, const char *text);
bool metadata_read(Metadata *metadata, const PngFile *file);
