// The declarations of a preprocessed shader. Whether the rest is sound is the compiler's to say.
#pragma once

#include "scene/glsl_tokens.h"

typedef enum {
    DECLARED_GLOBAL,
    DECLARED_LOCAL,
    DECLARED_COUNTER, // in the brackets of a `for`
    DECLARED_PARAMETER,
    DECLARED_UNNAMED_PARAMETER, // its `name` is the comma or bracket after it
    DECLARED_MEMBER,
    DECLARED_FUNCTION,
    DECLARED_STRUCT,
} DeclarationKind;

typedef enum {
    STORAGE_PLAIN,
    STORAGE_UNIFORM,
    STORAGE_IN, // or `varying`
    STORAGE_OUT,
    STORAGE_OTHER, // const, inout, buffer
} Storage;

// One name. Those of one statement, as in `float a, b;`, share `first`, `type` and `end`.
typedef struct {
    DeclarationKind kind;
    Storage storage;
    Token *first, *type, *name;
    Token *initializer; // after the =; or nullptr
    Token *after;       // the comma, semicolon or bracket that follows all of that
    Token *end; // the statement's semicolon. For a parameter, the { of its function; or nullptr
    const Token *structure; // the { of its type's definition, if that is a struct
    const Token *owner;     // for a member, the { that it is in
    int dimensions;         // 0 unless it is an array
} Declaration;

// In the order of the text.
typedef ARRAY(Declaration) Declarations;

void glsl_parse(Tokens *tokens, Declarations *declarations);
// A scalar, a vector or a matrix.
bool glsl_is_number_type(const Token *token);
// Puts a whole statement in place of a global. Those that share its statement must follow suit.
void declaration_replace(const Declaration *declaration, const char *statement);
