// A shader's text with its #includes in place and its comments gone, and where each line came from.
#pragma once

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

enum { GLSL_MAX_INCLUDE_DEPTH = 32, GLSL_MAX_BYTES = 16 << 20 };

typedef struct {
    const char *path; // interned
    int line;
} Origin;

typedef struct {
    GString *code;       // without the #version and #extension lines, which must come first
    GString *extensions; // those #extension lines that desktop GLSL needs
    int version;         // 0 if none is given
    bool is_es;
    ARRAY(Origin) origins; // by line of `code`
    uint64_t hash;
} GlslText;

// Reads the file at `path`, unless `source` is given to stand for it.
bool glsl_text_read(GlslText *text, const char *path, const char *source);
void glsl_text_free(GlslText *text);
