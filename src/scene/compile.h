// Compiles a user's C scene with the system's compiler and loads it. Libraries are cached by the
// fingerprint of all that they are built from.
#pragma once

#include "scene/memory.h"

// `source_hash` is the same on any machine: see scene/dependencies.h.
bool compile_and_load(const char *path, uint64_t *source_hash, SceneMemory *memory);
