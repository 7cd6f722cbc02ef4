// Adds up the passes of a frame, tile by tile, and gives their mean. Pixels are premultiplied.
#pragma once

#include "image/linear.h"
#include "render/plate.h"

typedef struct {
    Light plain; // the sum of the passes that left the tile all one colour
    bool is_exposed;
} FilmTile;

typedef struct {
    bool is_linear;
    ARRAY(FilmTile) tiles;
    ARRAY(Light) sums; // TILE_SIDE^2 for each tile; defined only where it is exposed
} Film;

// A film starts as all zeros.
void film_load(Film *film, int tile_count, bool is_linear);
void film_add(Film *film, int tile, const Pixel *pixels, Window window);
void film_add_plain(Film *film, int tile, Pixel color);
void film_develop(const Film *film, int passes, Plate *plate);
