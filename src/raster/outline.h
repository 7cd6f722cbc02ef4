// A triangle as three linear functions of the pixel position, all positive inside it. Their sum is
// 1 / view depth. This holds even for one that reaches behind the eye (Olano and Greer, 1997).
#pragma once

#include "raster/soup.h"

typedef struct {
    double x, y, constant;
} Plane;

typedef struct {
    Plane edges[3], closeness;
} Outline;

Outline outline_of(const Soup *soup, const uint32_t corner[3]);

// The largest value over some tiles and a pixel around them; with a sign of -1, the smallest.
static inline double plane_extreme(Plane plane, TileBox box, double sign)
{
    double x = sign * plane.x > 0 ? (box.right + 1) * TILE_SIDE + 1 : box.left * TILE_SIDE - 1;
    double y = sign * plane.y > 0 ? (box.bottom + 1) * TILE_SIDE + 1 : box.top * TILE_SIDE - 1;
    return plane.x * x + plane.y * y + plane.constant;
}

static inline TileBox one_tile(int column, int row)
{
    return (TileBox){ (uint16_t)column, (uint16_t)row, (uint16_t)column, (uint16_t)row };
}

// With a sign of 1, whether it may touch the tile; with -1, whether it covers it all.
static inline bool outline_reaches(const Outline *outline, TileBox tile, double sign)
{
    return plane_extreme(outline->edges[0], tile, sign) > 0 &&
           plane_extreme(outline->edges[1], tile, sign) > 0 &&
           plane_extreme(outline->edges[2], tile, sign) > 0;
}

// For each row of tiles, a view depth that nothing in it is nearer than. For a perspective camera.
void soup_nearest_distances(const Soup *soup, float *by_tile_row);
