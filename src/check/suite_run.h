// Runs the cases of some suites side by side, and gathers their results.
#pragma once

#include "check/case_run.h"
#include "check/results.h"

typedef struct {
    const Suite *suites;
    size_t suite_count;
    const char *filter; // a glob for the names of cases, or nullptr
    const char *out;    // the folder for failed frames, or nullptr for the default
    CaseOptions cases;
    bool shows_progress;
} SuiteOptions;

// A case that cannot be rendered becomes a result, and the others go on.
bool suites_run(const SuiteOptions *options, Results *results);
