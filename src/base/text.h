// Users' text on its way into a terminal, a shell command, a page or JSON. It stays text in each.
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

// Control characters, direction overrides and bytes that are not UTF-8 come out as \xNN.
void text_put_printable(FILE *stream, const char *text, size_t length);
char *text_printable(const char *text);
// Prints one line, made printable.
void text_print_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Adds one word to a command, quoted as the shell needs.
void text_add_word(GString *command, const char *word);
// The same for a path in an operand's place, where a leading dash would make it an option.
void text_add_path(GString *command, const char *path);

// For HTML and XML, attributes included.
char *text_markup(const char *text);

json_t *text_json(const char *text);
// Prints the value and releases it.
void text_print_json(FILE *stream, json_t *value);

// Records "unknown KIND 'NAME'" with the nearest of `known` (NULL-terminated), and returns false.
bool fail_unknown(const char *kind, const char *name, const char *const *known);

static inline const char *plural(long long count)
{
    return count == 1 ? "" : "s";
}
