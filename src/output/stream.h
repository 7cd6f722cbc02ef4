// The sink for standard output: one PNG after another, or bare RGBA.
#pragma once

#include "output/sink.h"

// nullptr on failure.
Sink *stream_open(const PreparedRecipe *prepared, Compression compression, bool raw);
