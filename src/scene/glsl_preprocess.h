// GLSL's preprocessor is C's in all that matters, so mcpp does its work.
#pragma once

#include <glib.h>

enum { GLSL_MAX_BYTES = 16 << 20 };

// Adds some of a line to the preprocessor's input, in a form that it reads as a GLSL compiler
// would.
void glsl_add_input(GString *input, const char *text, size_t length);
// `output` has "#line N" wherever lines were dropped, and `log` has "<stdin>:N: error: ..." for
// each fault in the text. Fails only if the preprocessor could not finish. It opens no file.
bool glsl_preprocess(const GString *text, GString *output, GString *log);
