// Prints what `compare` and `test` found.
#pragma once

#include "check/reporting.h"
#include "cli/command.h"

// Prints the results, writes the reports, and returns the exit status.
int verdicts_announce(const Results *results, const Reporting *reporting, GeneralOptions general);
