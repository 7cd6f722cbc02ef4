// Prints what `compare` and `test` found.
#pragma once

#include "check/results.h"
#include "cli/command.h"

// Prints the results, writes the reports, frees the results, and returns the exit status.
int verdicts_announce(Results *results, const Criteria *criteria, Manner manner,
                      bool orphans_pruned);
