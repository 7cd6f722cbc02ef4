// Renders a suite's cases and judges each frame against its reference.
#pragma once

#include "check/results.h"
#include "check/suite.h"
#include "job/job.h"

typedef struct {
    const Suite *suite;
    const Criteria *criteria;
    WorkerOptions worker_options;
    const char *filter;   // a glob for the names of cases, or NULL
    const char *failures; // the folder where a failed frame and its heat map are kept
    bool will_update;     // so a damaged reference is as good as none, and failed frames are packed
                          // small
    bool shows_progress;
} Trial;

// A case that cannot be rendered becomes a result, and the others go on.
bool trial_run(const Trial *trial, Results *results);
