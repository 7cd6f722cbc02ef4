// Results as the JUnit XML that CI services show.
#pragma once

#include "check/results.h"

bool junit_write(const char *path, const Results *results);
