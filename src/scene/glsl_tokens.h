// Preprocessed GLSL as words, numbers and single marks, each of which knows where it was written.
#pragma once

#include "base/array.h"

typedef struct {
    const char *path; // interned
    int line;
} Origin;

typedef ARRAY(Origin) Origins;

// Its strings are interned. To edit a shader, change `written`.
typedef struct {
    const char *text;    // empty past either end of the shader
    const char *written; // what the compiler is given in its place
    Origin origin;
    int span; // of an opening bracket: how many tokens on its partner is; else 0
    bool follows_space;
} Token;

typedef ARRAY(Token) Tokens;

void tokens_add_line(Tokens *tokens, const char *line, Origin origin);
// Pairs the brackets, and puts empty tokens at both ends, so that no pattern need check for those.
void tokens_finish(Tokens *tokens);
// Adds the text, and the origin of each of its lines.
void tokens_write(const Tokens *tokens, GString *text, Origins *origins);
// The text from `first` up to `end` as it now stands, interned.
const char *tokens_text(const Token *first, const Token *end);

static inline bool token_is(const Token *token, const char *text)
{
    return strcmp(token->text, text) == 0;
}

static inline bool token_is_name(const Token *token)
{
    return g_ascii_isalpha(*token->text) || *token->text == '_';
}

// `words` has a space before and after each one.
bool token_is_among(const Token *token, const char *words);
// The comma, semicolon or closing bracket after the expression that starts here.
Token *token_end_of_expression(Token *token);
void token_append(Token *token, const char *text);
// Leaves out those from `first` up to `end`.
void tokens_blank(Token *first, const Token *end);
