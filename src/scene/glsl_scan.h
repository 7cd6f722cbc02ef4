// Reads as much of a shader as we need to know without a compiler, and makes the two changes to its
// text that a macro cannot. No line is added or taken away.
#pragma once

#include "base/array.h"

#include <stdbool.h>

// All its strings are interned.
typedef struct {
    const char *name, *type;
    const char *initializer; // NULL if it has none
    bool is_array;
} GlslUniform;

typedef struct {
    GHashTable *used;   // every name that appears
    GHashTable *named;  // those that the shader gives to something of its own
    GHashTable *global; // those of them that are macros, or outside every function
    ARRAY(GlslUniform) uniforms;
    const char *output; // the name in "out vec4 name;", which becomes a plain variable; or NULL
} GlslScan;

// Also makes each `out` parameter start as zero, as it does in WebGL.
void glsl_scan(GlslScan *scan, GString *code);
void glsl_scan_free(GlslScan *scan);
