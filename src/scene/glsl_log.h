// What the preprocessor or the compiler has to say, in terms of the user's files and lines.
#pragma once

#include "scene/glsl_tokens.h"

// Records that the shader at `path` does not compile, and returns false. `origins` has the lines
// that the log numbers from `first_line` on.
bool glsl_fail_with_log(const char *path, const char *log, const Origins *origins, int first_line);
