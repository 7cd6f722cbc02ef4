// Results as the JUnit XML that CI services show.
#pragma once

#include "check/results.h"

// Both refuse to replace anything but a JUnit file, or an empty one.
bool junit_prepare(const char *path);
bool junit_write(const char *path, const Results *results);
