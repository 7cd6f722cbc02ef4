#include "base/printable.h"

#define ESCAPE "\\x%02x"

// How many bytes the first character has, or 0 if it is not safe to show.
static size_t printable_length(const char *text, size_t length)
{
    gunichar character = g_utf8_get_char_validated(text, (gssize)length);
    if (!g_unichar_validate(character) || !g_unichar_isprint(character) ||
        g_unichar_type(character) == G_UNICODE_LINE_SEPARATOR ||
        g_unichar_type(character) == G_UNICODE_PARAGRAPH_SEPARATOR)
        return 0;
    return (size_t)(g_utf8_next_char(text) - text);
}

void printable_write(FILE *stream, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        size_t safe = printable_length(text, (size_t)(end - text));
        if (safe)
            fwrite(text, 1, safe, stream);
        else
            fprintf(stream, ESCAPE, (unsigned char)*text);
        text += MAX(safe, 1);
    }
}

char *printable_text(const char *text)
{
    GString *result = g_string_new("");
    for (const char *end = text + strlen(text); text < end;) {
        size_t safe = printable_length(text, (size_t)(end - text));
        if (safe)
            g_string_append_len(result, text, (gssize)safe);
        else
            g_string_append_printf(result, ESCAPE, (unsigned char)*text);
        text += MAX(safe, 1);
    }
    return g_string_free(result, false);
}

void printable_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    printable_write(stream, line, strlen(line));
    fputc('\n', stream);
}

char *printable_markup(const char *text)
{
    g_autofree char *shown = printable_text(text);
    return g_markup_escape_text(shown, -1);
}
