// The programs that paint the soup. Each combination of switches is a program of its own, built
// when it is first needed, because llvmpipe runs both sides of every branch.
#pragma once

#include "raster/soup.h"

// Makes the program for a paint current, with its uniforms and texture. `pass` and `tile` are
// numbers that change whenever the soup or the matrix does.
void programs_use(const Soup *soup, Paint paint, bool depth_only, const mat4s *projection,
                  uint64_t pass, uint64_t tile);
