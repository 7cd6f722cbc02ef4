// The sink for PNG files: a sequence, or a single one.
#pragma once

#include "output/folder.h"

// With --resume, takes the frames that need no drawing out of `frames`. nullptr on failure.
Sink *sequence_open(const Destination *destination, const PreparedRecipe *prepared,
                    Compression compression, FolderRules rules, Frames *frames);
