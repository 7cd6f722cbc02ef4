// Compiles a user's C scene with the system's compiler and loads it. Libraries are cached by the
// content of the source and of the local headers that it includes.
#pragma once

#include "scene/memory.h"

// `source_hash` covers the source and those headers, but not the compiler or its flags.
bool compile_and_load(const char *path, uint64_t *source_hash, SceneMemory *memory);
