#include "scene/glsl_tokens.h"

enum { MARGIN = 4 };

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

void tokens_add_line(Tokens *tokens, const char *line, Origin origin)
{
    for (const char *at = line; *at;) {
        const char *start = at++;
        if (g_ascii_isspace(*start))
            continue;
        bool is_number = g_ascii_isdigit(*start);
        while (is_word_character(*start) && (is_word_character(*at) || (is_number && *at == '.')))
            at++;
        g_autofree char *copy = g_strndup(start, (size_t)(at - start));
        const char *text = g_intern_string(copy);
        array_push(tokens, (Token){ text, text, origin,
                                    .follows_space = start == line || g_ascii_isspace(start[-1]) });
    }
}

void tokens_finish(Tokens *tokens)
{
    size_t count = tokens->count;
    array_resize(tokens, count + 2 * MARGIN);
    memmove(tokens->items + MARGIN, tokens->items, count * sizeof(Token));
    for (size_t i = 0; i < MARGIN; i++)
        tokens->items[i] = tokens->items[count + MARGIN + i] = (Token){ .text = "", .written = "" };
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    array_each (token, tokens) {
        if (token_is_among(token, " ( [ { ")) {
            g_ptr_array_add(open, token);
        } else if (token_is_among(token, " ) ] } ") && open->len > 0) {
            Token *opening = g_ptr_array_remove_index(open, open->len - 1);
            opening->span = (int)(token - opening);
        }
    }
}

void tokens_write(const Tokens *tokens, GString *text, Origins *origins)
{
    Origin last = {};
    array_each (token, tokens) {
        if (!*token->written)
            continue;
        if (token->origin.path != last.path || token->origin.line != last.line) {
            g_string_append(text, last.path ? "\n" : "");
            array_push(origins, last = token->origin);
        }
        g_string_append(text, token->follows_space ? " " : "");
        g_string_append(text, token->written);
    }
    g_string_append_c(text, '\n');
}

const char *tokens_text(const Token *first, const Token *end)
{
    g_autoptr(GString) text = g_string_new("");
    for (const Token *token = first; token < end; token++) {
        g_string_append(text, token > first && token->follows_space ? " " : "");
        g_string_append(text, token->written);
    }
    return g_intern_string(text->str);
}

bool token_is_among(const Token *token, const char *words)
{
    size_t length = strlen(token->text);
    for (const char *at = words; length > 0 && (at = strstr(at + 1, token->text));) {
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    }
    return false;
}

Token *token_end_of_expression(Token *token)
{
    // An opening bracket without a partner is a fault that the compiler will report.
    while (*token->text && (token->span > 0 || !strchr(",;()[]{}", *token->text)))
        token += token->span + 1;
    return token;
}

void token_append(Token *token, const char *text)
{
    g_autofree char *joined = g_strconcat(token->written, text, nullptr);
    token->written = g_intern_string(joined);
}

void tokens_blank(Token *first, const Token *end)
{
    for (; first < end; first++)
        first->written = "";
}
