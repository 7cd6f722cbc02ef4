#include "check/suite.h"

#include "base/file.h"
#include "base/printable.h"
#include "base/protect.h"

#include <fnmatch.h>

// A name becomes a folder under golden/, on whatever system the repository is cloned to.
static bool is_safe_name(const char *name)
{
    enum { LONGEST = 200 };
    g_autofree char *shown = printable_text(name);
    if (!*name || *name == '.' || *name == '-' || strpbrk(name, "/\\") ||
        !g_str_equal(shown, name) || strlen(name) > LONGEST)
        return fail(
            "'%s' cannot name a case: a name is up to %d bytes of printable text, has no slash, and "
            "starts with neither . nor -",
            name, LONGEST);
    return true;
}

static bool parse_case(Case *item, const char *folder, char **words)
{
    const OptionGroup groups[] = { { "", RECIPE_OPTIONS, &item->recipe },
                                   { "", RANGE_OPTIONS, &item->range },
                                   { "", CRITERIA_OPTIONS, &item->criteria },
                                   {} };
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    if (!is_safe_name(words[0]) || !options_parse(groups, words + 1, operands))
        return false;
    if (operands->len == 0)
        return fail("a case is NAME SCENE [options], and %s has no scene", words[0]);
    if (operands->len > 1)
        return fail(
            "'%s' is not an option; put quotation marks around a name or a path that has spaces",
            (char *)operands->pdata[1]);
    item->name = g_intern_string(words[0]);
    item->recipe.scene = g_intern_string(operands->pdata[0]);
    item->range.count = MAX(item->range.count, 1);
    return criteria_complete(&item->criteria, folder) && range_complete(&item->range, 0) &&
           (range_last(item->range) <= SUITE_LAST_FRAME ||
            fail("a case's frames are limited to 0..%d", SUITE_LAST_FRAME));
}

// Some file systems would take two spellings for one folder.
static const Case *find_in_any_letter_case(const Suite *suite, const char *name)
{
    g_autofree char *key = g_utf8_casefold(name, -1);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(suite->index, key));
    return place ? &suite->cases.items[place - 1] : nullptr;
}

static bool parse_line(Suite *suite, const char *line, int number)
{
    // GLib knows a comment only after a space, and only up to a newline.
    g_autoptr(GString) text = g_string_new(line);
    g_string_replace(text, "\t#", " #", 0);
    g_string_append_c(text, '\n');
    g_auto(GStrv) words = nullptr;
    g_autoptr(GError) error = nullptr;
    if (!g_shell_parse_argv(text->str, nullptr, &words, &error))
        return error->code == G_SHELL_ERROR_EMPTY_STRING || fail("a quotation mark is not closed");
    if (suite->cases.count == SUITE_MAX_CASES)
        return fail("there are more than the limit of %d cases", SUITE_MAX_CASES);
    array_push(&suite->cases, (Case){ .line = number, .criteria = CRITERIA_DEFAULT });
    if (!parse_case(array_last(&suite->cases), suite->folder, words))
        return false;

    const Case *earlier = find_in_any_letter_case(suite, words[0]);
    if (earlier)
        return fail("the name %s is taken by line %d", words[0], earlier->line);
    g_hash_table_insert(suite->index, g_utf8_casefold(words[0], -1),
                        GSIZE_TO_POINTER(suite->cases.count)); // NOLINT(performance-no-int-to-ptr)
    return true;
}

char *suite_name(const char *path)
{
    char *name = g_path_get_basename(path), *dot = strrchr(name + strspn(name, "."), '.');
    if (dot)
        *dot = '\0';
    return name;
}

bool suite_parse(Suite *suite, const char *path, const char *text)
{
    *suite = (Suite){ path, g_path_get_dirname(path), suite_name(path),
                      .index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr) };
    g_autofree char *references = g_build_filename("golden", suite->name, nullptr);
    suite->references = path_from(suite->folder, references);

    g_autofree char *copy = g_strdup(text);
    int number = 1;
    for (char *rest = copy, *line; (line = strsep(&rest, "\n")); number++) {
        if (*line && !parse_line(suite, line, number))
            return fail_within("%s:%d", path, number);
    }
    return suite->cases.count > 0 || fail("%s has no cases, so there is nothing to test", path);
}

bool suite_read(Suite *suite, const char *path)
{
    *suite = (Suite){};
    protect_input(path);
    g_autofree char *text = file_read_text(path, SUITE_MAX_BYTES);
    if (!text || !suite_parse(suite, path, text))
        return false;
    array_each (item, &suite->cases)
        criteria_protect(&item->criteria);
    return true;
}

void suite_free(Suite *suite)
{
    array_each (item, &suite->cases) {
        recipe_free(&item->recipe);
        criteria_free(&item->criteria);
    }
    g_clear_pointer(&suite->index, g_hash_table_unref);
    array_free(&suite->cases);
    g_free(suite->folder);
    g_free(suite->name);
    g_free(suite->references);
}

const Case *suite_find_case(const Suite *suite, const char *name)
{
    const Case *item =
        g_utf8_validate(name, -1, nullptr) ? find_in_any_letter_case(suite, name) : nullptr;
    return item && g_str_equal(item->name, name) ? item : nullptr;
}

bool case_matches(const Case *item, const char *filter)
{
    return !filter || fnmatch(filter, item->name, 0) == 0;
}

bool case_has_frame(const Case *item, int frame)
{
    return item && frame >= item->range.start && frame <= range_last(item->range) &&
           (frame - item->range.start) % item->range.step == 0;
}

char *case_frame_path(const char *root, const Case *item, int frame, const char *suffix)
{
    return g_strdup_printf("%s/%s/%05d%s.png", root, item->name, frame, suffix);
}
