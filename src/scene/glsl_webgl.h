// Edits that make a shader written for WebGL mean the same to Mesa's desktop compiler.
#pragma once

#include "scene/glsl_parse.h"

// Makes variables start as zero, and so `out` parameters. What must run before `main` for that is
// added to `start`. Fails if the shader would grow past GLSL_MAX_BYTES.
bool glsl_zero_variables(const Declarations *declarations, GString *start);
// Renames what the shader calls by a word that is free in WebGL, but not in desktop GLSL.
void glsl_free_desktop_words(Tokens *tokens, const Declarations *declarations);
// WebGL lets a function leave a parameter without a name; Mesa does not.
void glsl_name_parameters(const Declarations *declarations);
// pow() of a negative number is undefined. Mesa gives NaN, where most GPUs take its absolute value.
void glsl_make_pow_absolute(Tokens *tokens);
// smoothstep() with equal edges is undefined too. GPUs give a hard edge, where llvmpipe may spoil
// the whole picture. So it is called through shaders/user_before.glsl.
void glsl_guard_smoothstep(Tokens *tokens, const Declarations *declarations);
