// Compares two pictures, or all the pictures in two folders, on all cores.
#pragma once

#include "check/criteria.h"
#include "check/reporting.h"

typedef struct {
    const char *roots[2]; // the expected and the actual
    const Criteria *criteria;
    Reporting *reporting; // not yet prepared
    const char *diff;     // where the heat map of two files goes, or nullptr
    int jobs;             // may be 0
    bool shows_progress;
} Comparison;

// A file that cannot be read becomes a result; finding nothing to compare is a failure.
bool comparison_run(const Comparison *comparison, Results *results);
