// A prepared recipe and a frame number to pixels. This is all that a worker needs.
#pragma once

#include "gl/context.h"
#include "render/lasting.h"
#include "render/prepared.h"

// Some rows of a finished frame.
typedef struct {
    int frame;
    int top;
    Image rows;  // with straight alpha
    Buffer deep; // the same in FORMAT_RGBA16, if the recipe has 16 bits; else it has no pixels
    const Camera *camera; // nullptr for a shader, or under a shutter
} Band;

typedef struct Renderer Renderer;

// Loads the GL library that suits the recipe. Call it before forking workers.
bool renderer_load(const PreparedRecipe *prepared, Backend backend);
// Starts GL and compiles the recipe's shaders. nullptr on failure. It lasts as long as the process.
// It looks after its share of the lasting targets; with no `lasting`, after all of its own.
Renderer *renderer_open(PreparedRecipe *prepared, Lasting *lasting, BandShare share);

// Gives the band its pixels, which hold until the next call. Its top is a multiple of TILE_SIDE,
// and how a frame is split changes no pixel. A renderer's frames must not go backward. Renderers
// that share lasting targets must all draw the same frames, and each only its own bands.
bool renderer_draw(Renderer *renderer, Band *band);
// Sets GL's threads to work on a shader scene's next buffers, and returns at once. The last band
// still holds. Call it only if a later frame will be drawn.
bool renderer_look_ahead(Renderer *renderer);
