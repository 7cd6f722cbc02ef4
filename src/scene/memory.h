// Where a compiled scene could remember something from one call to the next.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    const void *start;
    size_t size;
} MemoryRange;

// All zeros stands for a scene that is known to keep to the rules: a built-in one.
typedef struct {
    ARRAY(MemoryRange) variables; // its statics and globals
    // They are too large to follow, or it calls something that may keep state elsewhere, such as
    // strtok or another library.
    bool has_hidden_state;
} SceneMemory;

// `handle` is what dlopen() gave for the library at `path`.
bool scene_memory_find(SceneMemory *memory, const char *path, void *handle);
// Covers the variables, and what scene/libc_state.h follows. False if there may be more to it.
bool scene_memory_hash(const SceneMemory *memory, uint64_t *hash);
