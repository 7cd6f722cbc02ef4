// Binary STL with no colours, which may be huge. assimp takes twice the time and memory for it.
#pragma once

#include "model/model.h"

enum { STL_HEADER = 84, STL_FACET = 50 };

// False, with no error, if the file is of another kind.
bool stl_read_plain(Model *model, GBytes *file);
