// Paths behind their handles. Each function ends the render, in the name of `caller`, on misuse.
#pragma once

#include "mesh/path.h"

// A new, empty path, and its handle.
Path *path_handle_new(FbPath *handle);
const Path *path_handle_find(FbPath handle, const char *caller);
// As fb_path_at, but `further` along.
FbPathPoint path_handle_follow(FbPath handle, double share, double further, const char *caller);
void path_require_data(Path *path, const char *data, const char *caller);
