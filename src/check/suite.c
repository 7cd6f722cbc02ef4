#include "check/suite.h"

#include "base/file.h"
#include "base/printable.h"

// A name becomes a folder under golden/, on whatever system the repository is cloned to.
static bool is_safe_name(const char *name)
{
    enum { LONGEST = 200 };
    g_autofree char *shown = text_printable(name);
    if (!*name || *name == '.' || *name == '-' || strpbrk(name, "/\\") ||
        !g_str_equal(shown, name) || strlen(name) > LONGEST)
        return fail(
            "'%s' cannot name a case: a name is up to %d bytes of printable text, has no slash, and "
            "starts with neither . nor -",
            name, LONGEST);
    return true;
}

static bool parse_case(Case *item, char **words)
{
    const OptionGroup groups[] = { { "", RECIPE_OPTIONS, &item->recipe },
                                   { "", RANGE_OPTIONS, &item->range },
                                   { 0 } };
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    if (!is_safe_name(words[0]) || !options_parse(groups, words + 1, operands))
        return false;
    if (operands->len == 0)
        return fail("a case is NAME SCENE [render options], and %s has no scene", words[0]);
    if (operands->len > 1)
        return fail(
            "'%s' is not an option; put quotation marks around a name or a path that has spaces",
            (char *)operands->pdata[1]);
    item->name = g_intern_string(words[0]);
    item->recipe.scene = g_intern_string(operands->pdata[0]);
    item->range.count = MAX(item->range.count, 1);
    return range_complete(&item->range, 0) &&
           (range_last(item->range) <= SUITE_LAST_FRAME ||
            fail("a case's frames are limited to 0..%d", SUITE_LAST_FRAME));
}

static bool parse_line(Suite *suite, GHashTable *lines_by_name, const char *line, int number)
{
    // GLib knows a comment only after a space, and only up to a newline.
    g_autoptr(GString) text = g_string_new(line);
    g_string_replace(text, "\t#", " #", 0);
    g_string_append_c(text, '\n');
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(text->str, NULL, &words, &error))
        return error->code == G_SHELL_ERROR_EMPTY_STRING || fail("a quotation mark is not closed");
    if (suite->cases.count == SUITE_MAX_CASES)
        return fail("there are more than the limit of %d cases", SUITE_MAX_CASES);
    array_push(&suite->cases, (Case){ .line = number });
    if (!parse_case(array_last(&suite->cases), words))
        return false;

    // Some file systems would take two spellings for one folder.
    char *key = g_utf8_casefold(words[0], -1);
    int earlier = GPOINTER_TO_INT(g_hash_table_lookup(lines_by_name, key));
    g_hash_table_insert(lines_by_name, key,
                        GINT_TO_POINTER(number)); // NOLINT(performance-no-int-to-ptr)
    return !earlier || fail("the name %s is taken by line %d", words[0], earlier);
}

bool suite_parse(Suite *suite, const char *path, const char *text)
{
    *suite = (Suite){ path, g_path_get_dirname(path), .name = g_path_get_basename(path) };
    char *dot = strrchr(suite->name + strspn(suite->name, "."), '.');
    if (dot)
        *dot = '\0';
    g_autofree char *references = g_build_filename("golden", suite->name, NULL);
    suite->references = path_from(suite->folder, references);

    g_autoptr(GHashTable) lines_by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *copy = g_strdup(text);
    int number = 1;
    for (char *rest = copy, *line; (line = strsep(&rest, "\n")); number++) {
        if (*line && !parse_line(suite, lines_by_name, line, number))
            return fail_within("%s:%d", path, number);
    }
    return suite->cases.count > 0 || fail("%s has no cases, so there is nothing to test", path);
}

bool suite_read(Suite *suite, const char *path)
{
    *suite = (Suite){ 0 };
    g_autofree char *text = file_read_text(path, SUITE_MAX_BYTES);
    return text && suite_parse(suite, path, text);
}

void suite_free(Suite *suite)
{
    array_each (item, &suite->cases)
        recipe_free(&item->recipe);
    array_free(&suite->cases);
    g_free(suite->folder);
    g_free(suite->name);
    g_free(suite->references);
}

char *case_frame_path(const char *root, const Case *item, int frame, const char *suffix)
{
    return g_strdup_printf("%s/%s/%05d%s.png", root, item->name, frame, suffix);
}
