// Björn Ottosson's OKLab (2020): lightness and two opposed pairs of hues, as x, y and z.
#pragma once

#include "flipbook.h"

FbVec3 oklab_from_color(FbColor color);
// Opaque. Channels lie outside 0..1 where sRGB cannot show the colour.
FbColor oklab_to_color(FbVec3 lab);
