// Looking after a suite's reference images.
#pragma once

#include "check/results.h"
#include "check/suite.h"

// Fails if an update of the cases that match could replace another suite's references.
bool references_allow_update(const Suite *suite, const char *filter);
// Makes each failed frame its own reference. If any case had trouble, it fails and changes nothing.
bool references_update(Results *results);

// The paths of the frames under the suites' references that flipbook wrote, and that no case has or
// uses. Call it once the cases have run.
GPtrArray *references_find_orphans(const Suite *suites, size_t count);
bool references_prune(const GPtrArray *orphans);
