// The files in which `compare` and `test` tell what they found.
#pragma once

#include "base/options.h"
#include "check/report.h"

typedef struct {
    Report report;     // its folder is nullptr for none
    const char *junit; // a path, or nullptr
} Reporting;

extern const Option REPORTING_OPTIONS[];

static inline const Report *reporting_report(const Reporting *reporting)
{
    return reporting->report.folder ? &reporting->report : nullptr;
}

// Makes sure that the files can be written. The run's inputs are named before this.
bool reporting_prepare(Reporting *reporting);
// Writes them, and returns the exit status.
int reporting_conclude(const Reporting *reporting, const Results *results);
