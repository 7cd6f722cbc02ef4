// Makes a file's bytes fit for assimp, which takes some files that are cut short for whole,
// stumbles over byte-order marks and capitals, and rounds map coordinates to floats.
#pragma once

#include "base/array.h"

// `file` ends in a zero that is not counted. `origin` is set to what was taken off its positions.
bool tidy_obj(Bytes *file, double origin[3]);
bool tidy_stl(Bytes *file, double origin[3]);
bool tidy_ply(Bytes *file, double origin[3]);
// Any other text: it becomes UTF-8 with no byte-order mark. `origin` is not used.
bool tidy_text(Bytes *file, double origin[3]);
