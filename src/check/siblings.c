#include "check/siblings.h"

#include "base/error.h"
#include "base/file.h"
#include "base/protect.h"

static bool is_backup(const char *name)
{
    return g_str_has_suffix(name, "~") || path_has_extension(name, ".bak") ||
           path_has_extension(name, ".orig");
}

static void claim_first_words(Siblings *siblings, const char *text)
{
    g_autoptr(GRegex) first_word =
        g_regex_new("^[ \\t]*(?:[^\\s'\"\\\\]|\\\\.|'[^'\\n]*'|\"[^\"\\n]*\")++",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(first_word, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        g_autofree char *word = g_match_info_fetch(match, 0);
        char *name = g_shell_unquote(g_strchug(word), nullptr);
        if (name)
            g_hash_table_add(siblings->claims, name);
    }
}

static void add_sibling(Siblings *siblings, const char *path)
{
    g_autofree char *text = file_read_text(path, SUITE_MAX_BYTES);
    if (!text)
        return;
    Suite suite;
    if (suite_parse(&suite, path, text)) {
        array_push(&siblings->suites, suite);
        return;
    }
    suite_free(&suite);
    if (protect_allows(path)) // an input that is no suite is a scene or an asset
        claim_first_words(siblings, text);
}

Siblings siblings_find(const Suite *suite)
{
    Siblings siblings = { .paths = g_ptr_array_new_with_free_func(g_free),
                          .claims =
                              g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr) };
    g_autofree char *own_name = g_path_get_basename(suite->path);
    g_autoptr(GPtrArray) names = folder_list(suite->folder);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *stem = suite_name(name);
        if (!g_str_equal(stem, suite->name) || g_str_equal(name, own_name) || is_backup(name))
            continue;
        char *path = path_from(suite->folder, name);
        g_ptr_array_add(siblings.paths, path);
        add_sibling(&siblings, path);
    }
    return siblings;
}

void siblings_free(Siblings *siblings)
{
    array_each (suite, &siblings->suites)
        suite_free(suite);
    array_free(&siblings->suites);
    g_ptr_array_unref(siblings->paths);
    g_hash_table_unref(siblings->claims);
}

bool siblings_claim(const Siblings *siblings, const char *case_name, int frame)
{
    array_each (suite, &siblings->suites) {
        if (case_has_frame(suite_find_case(suite, case_name), frame))
            return true;
    }
    return g_hash_table_contains(siblings->claims, case_name);
}

static bool cases_clash(const Case *item, const Case *other)
{
    bool overlap = false;
    for (int i = 0; i < item->range.count && other && !overlap; i++)
        overlap = case_has_frame(other, item->range.start + i * item->range.step);
    if (!overlap)
        return false;
    g_autofree char *ours = recipe_command(&item->recipe, 0);
    g_autofree char *theirs = recipe_command(&other->recipe, 0);
    return !g_str_equal(ours, theirs);
}

bool siblings_allow_update(const Siblings *siblings, const Suite *suite, const Case *item)
{
    array_each (sibling, &siblings->suites) {
        const Case *other = suite_find_case(sibling, item->name);
        if (cases_clash(item, other))
            return fail("%s:%d and %s:%d would keep different pictures in %s/%s, so no reference "
                        "was updated; rename one of the cases, or one of the files",
                        suite->path, item->line, sibling->path, other->line, suite->references,
                        item->name);
    }
    return true;
}
