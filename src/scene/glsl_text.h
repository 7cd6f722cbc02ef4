// A shader's files, with their #includes in place, through the preprocessor.
#pragma once

#include "resource/files.h"
#include "scene/glsl_tokens.h"

enum { GLSL_MAX_INCLUDE_DEPTH = 32 };

typedef struct {
    const char *path; // names it in errors, and is where its #includes start from
    const char *text; // nullptr to read the file
} GlslSource;

// A line that the preprocessor reached but does not know: #version, #extension, #iChannel0...
// Its strings are interned.
typedef struct {
    const char *words;  // from its name on, less the comments and `quoted`
    const char *quoted; // its argument in quotes; or nullptr
    Origin origin;
} GlslDirective;

typedef struct {
    Tokens tokens;
    ARRAY(GlslDirective) directives;
    GHashTable *comments; // by "PATH:LINE", the // comment after a `uniform sampler2D`
} GlslText;

// Joins the sources, which end at one with no path. `macro` is defined for them, unless it is
// nullptr.
bool glsl_text_read(GlslText *text, InputFiles *files, const GlslSource *sources,
                    const char *macro);
void glsl_text_free(GlslText *text);
