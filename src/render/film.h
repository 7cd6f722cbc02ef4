// Adds up the rounds of samples, and gives their mean. Each tile may have its own number of them.
#pragma once

#include "base/array.h"
#include "image/buffer.h"
#include "image/linear.h"

typedef struct {
    Light plain; // the sum of the rounds that left the tile all one colour
    int rounds;
    bool has_sums;
} FilmTile;

// Starts as all zeros.
typedef struct {
    bool is_linear;
    int top, columns;
    ARRAY(FilmTile) tiles;
    ARRAY(Light) sums; // TILE_SIDE^2 for each tile; defined only where it has them
} Film;

void film_begin(Film *film, int width, Rows rows, bool is_linear);
// `tile` has the pixels from column `left` on, and is no larger than one.
void film_add_tile(Film *film, int left, const Buffer *tile);
// For the tile that starts at this pixel.
void film_add_plain(Film *film, int left, int top, PixelFormat format, const void *pixel);
void film_add(Film *film, const Buffer *buffer, Rows rows);
void film_develop(const Film *film, const Buffer *result, Rows rows);
