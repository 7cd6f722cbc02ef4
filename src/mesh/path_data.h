// SVG's path data: "M0 0 h10 a5 5 0 01-5 5z".
#pragma once

#include "mesh/path.h"

// Adds to `path`. An error gives the place, and the text around it.
bool path_parse(Path *path, const char *data);
