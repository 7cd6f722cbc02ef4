// Adds a mesh's filled triangles to the stream.
#pragma once

#include "raster/builder.h"

// It may stop short if the stream fills up.
void faces_add(Builder *builder);
