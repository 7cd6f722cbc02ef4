// The error for a mistyped name.
#pragma once

// Records "unknown KIND 'NAME'" with the nearest of `known` (nullptr-terminated), and returns
// false.
bool fail_unknown(const char *kind, const char *name, const char *const *known);
