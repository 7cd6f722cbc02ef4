// A prepared recipe and a frame number to pixels. This is all that a worker needs.
#pragma once

#include "gl/context.h"
#include "raster/projection.h"
#include "render/prepared.h"

// Some rows of a finished frame.
typedef struct {
    int frame;
    int top;
    Image rows; // with straight alpha
} Band;

typedef struct Renderer Renderer;

// Loads the GL library that suits the recipe. Call it before forking workers.
bool renderer_load(const PreparedRecipe *prepared, Backend backend);
// Starts GL and compiles the recipe's shader. NULL on failure. It lasts as long as the process.
Renderer *renderer_open(PreparedRecipe *prepared);

// Gives the band its pixels, which hold until the next call. Its top is a multiple of TILE_SIDE,
// and how a frame is split changes no pixel. A renderer's frames must not go backward.
bool renderer_draw(Renderer *renderer, Band *band);
