#include "base/text.h"

#include "base/error.h"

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

void text_put_printable(FILE *stream, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        size_t safe = printable_length(text, (size_t)(end - text));
        if (safe)
            fwrite(text, 1, safe, stream);
        else
            fprintf(stream, "\\x%02x", (unsigned char)*text);
        text += MAX(safe, 1);
    }
}

char *text_printable(const char *text)
{
    char *result = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&result, &size);
    if (!stream)
        die("out of memory");
    text_put_printable(stream, text, strlen(text));
    fclose(stream);
    return result;
}

void text_print_line(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    text_put_printable(stream, line, strlen(line));
    fputc('\n', stream);
}

void text_add_word(GString *command, const char *word)
{
    static const char PLAIN[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "%+,-./:=@_";
    if (command->len)
        g_string_append_c(command, ' ');
    if (*word && !word[strspn(word, PLAIN)]) {
        g_string_append(command, word);
        return;
    }
    g_autofree char *shown = text_printable(word);
    if (g_str_equal(shown, word)) {
        g_autofree char *quoted = g_shell_quote(word);
        g_string_append(command, quoted);
        return;
    }
    g_string_append(command, "$'");
    for (const char *at = word; *at; at++) {
        if (strchr(PLAIN, *at))
            g_string_append_c(command, *at);
        else
            g_string_append_printf(command, "\\%03o", (unsigned char)*at);
    }
    g_string_append_c(command, '\'');
}

void text_add_path(GString *command, const char *path)
{
    g_autofree char *safe = g_strconcat(*path == '-' ? "./" : "", path, NULL);
    text_add_word(command, safe);
}

char *text_markup(const char *text)
{
    g_autofree char *shown = text_printable(text);
    return g_markup_escape_text(shown, -1);
}

json_t *text_json(const char *text)
{
    if (!text)
        return json_null();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void text_print_json(FILE *stream, json_t *value)
{
    json_dumpf(value, stream, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(10));
    fputc('\n', stream);
    json_decref(value);
}

enum { LONGEST_NAME = 64 };

// Insertions, deletions, replacements and swaps of neighbours; letter case is free.
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_NAME), columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = { { 0 } };
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool same = g_ascii_tolower(a[i - 1]) == g_ascii_tolower(b[j - 1]);
            size_t best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

bool fail_unknown(const char *kind, const char *name, const char *const *known)
{
    const char *nearest = NULL;
    size_t least = strlen(name) / 3 + 2;
    for (const char *const *candidate = known; *candidate; candidate++) {
        size_t distance = edit_distance(name, *candidate);
        if (strlen(name) > 2 && (strstr(*candidate, name) || g_str_has_prefix(name, *candidate)))
            distance = MIN(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = *candidate;
        }
    }
    fail("unknown %s '%s'", kind, name);
    if (nearest)
        return fail_advice("did you mean '%s'?", nearest);
    if (!*known)
        return fail_advice("there are none");
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return fail_advice("choose from %s", all);
}
