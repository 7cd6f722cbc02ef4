// Some rows of a frame as they come from the rasteriser, and their division into tiles.
#pragma once

#include "raster/raster.h"

// The part of a tile that lies within the frame, and the distance between rows where it is put.
typedef struct {
    int width, height;
    size_t stride;
} Window;

typedef struct {
    int top;            // a multiple of TILE_SIDE
    Image color;        // premultiplied
    ARRAY(float) depth; // by pixel, as projection_matrix() has it; empty unless it was wanted
} Plate;

static inline int plate_columns(const Plate *plate)
{
    return (plate->color.width + TILE_SIDE - 1) / TILE_SIDE;
}

static inline int plate_tile_count(const Plate *plate)
{
    return plate_columns(plate) * ((plate->color.height + TILE_SIDE - 1) / TILE_SIDE);
}

// Also gives the index of the tile's first pixel.
static inline Window plate_window(const Plate *plate, int tile, size_t *offset)
{
    int left = tile % plate_columns(plate) * TILE_SIDE,
        top = tile / plate_columns(plate) * TILE_SIDE;
    *offset = (size_t)top * (size_t)plate->color.width + (size_t)left;
    return (Window){ MIN(TILE_SIDE, plate->color.width - left),
                     MIN(TILE_SIDE, plate->color.height - top), (size_t)plate->color.width };
}
