// Chooses where a tile's four samples a pixel lie, from the edges that are in it.
#pragma once

#include "raster/soup.h"

typedef enum {
    // Square. Over all directions this beats multisampling's rotated grid, and takes one drawing.
    PATTERN_GRID,
    // One smooth sheet covers the tile. With no edge to antialias, a sample a pixel is as good as
    // four, and is what multisampling would shade.
    PATTERN_CENTERS,
    // Edges near upright, or near level, would get only two steps from a square grid. Sliding its
    // rows, or its columns, against each other gives them four, for drawing twice.
    PATTERN_SLID_ROWS,
    PATTERN_SLID_COLUMNS,
    // Both are slid where there are edges of both kinds, for drawing four times.
    PATTERN_ROTATED,
} Pattern;

// `triangles` are all that touch the tile. `only_paint` is NULL if they have several.
Pattern pattern_for_tile(const Soup *soup, const Triangle *triangles, uint32_t count,
                         const Paint *only_paint, TileBox tile);
