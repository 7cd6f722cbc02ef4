#include "base/csv.h"

#include "base/error.h"
#include "base/printable.h"

typedef struct {
    const char *at;
    char separator;
    int line;
    GString *cell;
} Reader;

// The commonest in the first line, outside quotes.
static char find_separator(const char *text)
{
    int commas = 0, semicolons = 0, tabs = 0;
    bool is_quoted = false;
    for (text += strspn(text, " \n"); *text && (is_quoted || *text != '\n'); text++) {
        is_quoted ^= *text == '"';
        commas += !is_quoted && *text == ',';
        semicolons += !is_quoted && *text == ';';
        tabs += !is_quoted && *text == '\t';
    }
    return (char)(tabs > MAX(commas, semicolons) ? '\t' : semicolons > commas ? ';' : ',');
}

static bool ends_cell(const Reader *reader)
{
    return !*reader->at || *reader->at == '\n' || *reader->at == reader->separator;
}

static bool read_quoted(Reader *reader)
{
    int first_line = reader->line;
    for (reader->at++; reader->at[0] != '"' || reader->at[1] == '"'; reader->at++) {
        if (!*reader->at)
            return fail("the quote that opens on line %d never closes", first_line);
        reader->at += *reader->at == '"';
        reader->line += *reader->at == '\n';
        g_string_append_c(reader->cell, *reader->at);
    }
    reader->at += 1 + strspn(reader->at + 1, " ");
    return ends_cell(reader) || fail("line %d has text after a closing quote", reader->line);
}

static bool read_cell(Reader *reader, Csv *csv)
{
    g_string_truncate(reader->cell, 0);
    reader->at += strspn(reader->at, " ");
    if (*reader->at == '"' && !read_quoted(reader))
        return false;
    while (!ends_cell(reader))
        g_string_append_c(reader->cell, *reader->at++);
    array_push(&csv->cells, g_string_chunk_insert(csv->strings, g_strstrip(reader->cell->str)));
    return true;
}

static bool read_row(Reader *reader, Csv *csv)
{
    size_t first = csv->cells.count;
    int line = reader->line;
    bool is_blank = true;
    char separator;
    do {
        if (!read_cell(reader, csv))
            return false;
        is_blank &= !**array_last(&csv->cells);
        separator = *reader->at;
        if (separator)
            reader->at++;
    } while (separator && separator != '\n');
    reader->line++;
    size_t count = csv->cells.count - first;
    if (is_blank) {
        csv->cells.count = first;
        return true;
    }
    csv->columns = first == 0 ? count : csv->columns;
    array_push(&csv->lines, line);
    return count == csv->columns || fail("line %d has %zu cell%s, but the first has %zu", line,
                                         count, plural((long long)count), csv->columns);
}

bool csv_parse(Csv *csv, const char *text)
{
    g_autoptr(GString) cell = g_string_new(nullptr);
    Reader reader = { text, find_separator(text), 1, cell };
    csv->strings = g_string_chunk_new(1 << 12);
    while (*reader.at) {
        if (!read_row(&reader, csv))
            return false;
    }
    return csv->columns > 0 || fail("it is empty");
}

void csv_free(Csv *csv)
{
    array_free(&csv->cells);
    array_free(&csv->lines);
    g_clear_pointer(&csv->strings, g_string_chunk_free);
}
