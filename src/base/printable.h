// Users' text on its way into a terminal or a page. It stays text in each.
#pragma once

#include <glib.h>
#include <stdio.h>

// Control characters, direction overrides and bytes that are not UTF-8 come out as \xNN.
// The first allocates nothing, so it can report that memory has run out.
void printable_write(FILE *stream, const char *text, size_t length);
char *printable_text(const char *text);
// Prints one line, made printable.
void printable_line(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

// For HTML and XML, attributes included.
char *printable_markup(const char *text);

static inline const char *plural(long long count)
{
    return count == 1 ? "" : "s";
}
