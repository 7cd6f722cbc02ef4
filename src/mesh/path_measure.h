// Lengths along a path, its bounds, and parts cut from it.
#pragma once

#include "mesh/path.h"

// The distance along the path to the end of each segment. Starts as all zeros.
typedef ARRAY(double) PathDistances;

// Catches up with segments that have been added since, and gives the whole length.
double path_measure(const Path *path, PathDistances *distances);

// These take a path with at least one segment, measured.
bool path_is_loop(const Path *path); // one piece, and closed
FbPathPoint path_point_at(const Path *path, const PathDistances *distances, double distance);
// Adds the part between two distances to `part`. If the path is a loop, they may go round it.
void path_trim(const Path *path, const PathDistances *distances, double from, double to,
               Path *part);

// All zeros for an empty path.
FbBox path_bounds(const Path *path);
