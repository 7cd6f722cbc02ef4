#include "model/references.h"

#include "base/error.h"
#include "base/file.h"

static bool is_plain_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static char *folded(const char *name)
{
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_DEFAULT);
    return normal ? g_utf8_casefold(normal, -1) : g_ascii_strdown(name, -1);
}

// The one entry of `folder` that is called `name` in some letter case. Sets `ambiguous` if several
// are.
static char *find_entry(const char *folder, const char *name, bool *ambiguous)
{
    g_autofree char *exact = g_build_filename(folder, name, nullptr);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&exact);
    g_autoptr(GPtrArray) entries = folder_list(folder);
    g_autofree char *wanted = folded(name), *found = nullptr;
    for (guint i = 0; entries && i < entries->len; i++) {
        g_autofree char *entry = folded(entries->pdata[i]);
        if (!g_str_equal(entry, wanted))
            continue;
        if (found) {
            *ambiguous = true;
            return nullptr;
        }
        found = g_build_filename(folder, entries->pdata[i], nullptr);
    }
    return g_steal_pointer(&found);
}

static char *follow(const char *folder, char *const *steps, bool *ambiguous)
{
    char *path = g_strdup(folder);
    for (; path && *steps; steps++) {
        g_autofree char *parent = path;
        path = find_entry(parent, *steps, ambiguous);
    }
    if (path && !is_plain_file(path))
        g_clear_pointer(&path, g_free);
    return path;
}

// Tries the whole name, then less and less of its folders, and then the customary places.
static char *search(const char *folder, const char *name, bool *ambiguous)
{
    g_auto(GStrv) steps = g_strsplit_set(name, "/\\", -1);
    guint count = g_strv_length(steps);
    char *path = nullptr;
    for (guint first = 0; !path && !*ambiguous && first < count; first++)
        path = follow(folder, steps + first, ambiguous);
    for (int up = 0; !path && !*ambiguous && count > 0 && up < 2; up++)
        path = follow(folder, (char *[]){ up ? ".." : ".", "textures", steps[count - 1], nullptr },
                      ambiguous);
    return path;
}

char *reference_find(const char *model_path, const char *name, const char *kind)
{
    g_autofree char *folder = g_path_get_dirname(model_path);
    g_autofree char *unescaped = g_uri_unescape_string(name, nullptr);
    bool ambiguous = false;
    char *path = unescaped ? search(folder, unescaped, &ambiguous) : nullptr;
    if (!path && g_strcmp0(unescaped, name) != 0)
        path = search(folder, name, &ambiguous);
    if (path)
        return path;
    if (ambiguous)
        fail("its %s %s could be any of several files that differ only in letter case", kind, name);
    else if (g_path_is_absolute(name) && is_plain_file(name))
        return g_strdup(name);
    else if (strstr(name, "://") && g_ascii_strncasecmp(name, "file:", strlen("file:")) != 0)
        fail("its %s %s is not beside it, and nothing is fetched from a network", kind, name);
    else
        fail("its %s %s is missing", kind, name);
    return nullptr;
}
