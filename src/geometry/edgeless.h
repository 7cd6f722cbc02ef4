// Recognises a tile that one smooth sheet of triangles covers, with no edge in it to antialias.
// There a sample a pixel is as good as four, and is what multisampling would shade.
#pragma once

#include "geometry/soup.h"

// False where the paint has edges of its own, or more samples were asked for than one pass takes.
bool paint_is_smooth(const Soup *soup, Paint paint);
// The triangles are all that touch the tile.
bool tile_is_edgeless(const Soup *soup, const Triangle *triangles, uint32_t count, int column,
                      int row);
