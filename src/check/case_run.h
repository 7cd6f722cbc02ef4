// Renders one case of a suite, and judges each frame against its reference.
#pragma once

#include "check/report.h"
#include "check/suite.h"
#include "job/job.h"

typedef struct {
    const Criteria *criteria; // the command's
    const Report *report;     // or nullptr
    WorkerOptions workers;
    bool will_update; // so a damaged reference is as good as none, and failed frames are packed
                      // small
} CaseOptions;

typedef struct {
    const Suite *suite;
    const Case *item;
    const char *failures;     // the folder where a failed frame and its heat map are kept
    int64_t first_picture_id; // in the report; each frame adds its number
} CaseRun;

// In a process of its own, as a scene can be loaded only once. `record` gets a Judgement for each
// frame and then, if that failed, the command that reproduces it.
bool case_run(const CaseRun *run, const CaseOptions *options, Bytes *record);
