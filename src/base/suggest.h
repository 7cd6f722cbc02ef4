// The error for a mistyped name.
#pragma once

#include <stdbool.h>

// Records "unknown KIND 'NAME'" with the nearest of `known` (NULL-terminated), and returns false.
bool fail_unknown(const char *kind, const char *name, const char *const *known);
