// Photographs one frame of a C scene: all its passes, and its depth of field.
#pragma once

#include "render/film.h"
#include "render/prepared.h"

typedef struct {
    // What the last call left.
    Image rows; // premultiplied; over a clear background if the scene leaves trails
    FbColor background;
    Plate plate;
    Projection projection;

    Rasterizer *rasterizer;
    Film film;
    Plate outside; // rows that only lend their blur
    Image blurred;
} Exposure;

// `top` is a multiple of TILE_SIDE. An exposure starts as all zeros.
bool exposure_take(Exposure *exposure, PreparedRecipe *prepared, int frame, int top, int rows,
                   bool wants_depth);
