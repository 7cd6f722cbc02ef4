// Compares two PNGs, or all the PNGs in two folders, on all cores.
#pragma once

#include "check/results.h"

// `jobs` may be 0. A file that cannot be read becomes a result; finding nothing to compare is a
// failure.
bool comparison_run(const char *expected, const char *actual, const Criteria *criteria, int jobs,
                    bool shows_progress, Results *results);
