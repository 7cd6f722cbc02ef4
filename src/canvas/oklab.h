// Björn Ottosson's OKLab (2020): lightness and two opposed pairs of hues, as x, y and z.
#pragma once

#include "flipbook.h"

FbVec3 oklab_from_color(FbColor color);
