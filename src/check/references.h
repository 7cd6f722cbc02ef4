// Looking after a suite's reference images.
#pragma once

#include "check/results.h"
#include "check/suite.h"

// Makes each failed frame its own reference. If any case had trouble, it fails and changes nothing.
bool references_update(Results *results);

// The paths of the frames under the suite's references that none of its cases has.
GPtrArray *references_find_orphans(const Suite *suite);
bool references_prune(const GPtrArray *orphans);
