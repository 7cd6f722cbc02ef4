#include "check/pairs.h"

#include "base/error.h"
#include "base/file.h"
#include "base/protect.h"
#include "check/judge.h"

#include <sys/stat.h>

enum { MAX_FOLDER_DEPTH = 32 };

typedef struct {
    const char *root;
    const char *skipped[2]; // a report's pictures, and the other side, may lie inside
    GHashTable *found;      // names to paths
} Search;

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_FOLDER_DEPTH
static bool find_pictures(const Search *search, const char *within, int depth)
{
    g_autofree char *folder = g_build_filename(search->root, within, nullptr);
    if (depth > MAX_FOLDER_DEPTH)
        return fail("%s is nested deeper than the limit of %d folders", folder, MAX_FOLDER_DEPTH);
    g_autoptr(GPtrArray) names = folder_list(folder);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *inner = g_build_filename(within, name, nullptr),
                        *path = g_build_filename(folder, name, nullptr);
        if (g_str_has_prefix(name, "._")) // macOS keeps a file's attributes under such a name
            continue;
        if (!is_folder(path)) {
            if (file_is_picture(path))
                g_hash_table_insert(search->found, g_steal_pointer(&inner), g_steal_pointer(&path));
        } else if (!is_same_file(path, search->skipped[0]) &&
                   !is_same_file(path, search->skipped[1]) &&
                   !find_pictures(search, inner, depth + 1)) {
            return false;
        }
    }
    return names;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const FilePair *)a)->name, ((const FilePair *)b)->name);
}

static bool list_folders(const char *const roots[2], const char *skipped, FilePairs *pairs)
{
    g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) actual = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTable *found[] = { expected, actual };
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        if (!find_pictures(&(Search){ roots[side], { skipped, roots[!side] }, found[side] }, "", 0))
            return false;
    }
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        GHashTableIter names;
        g_hash_table_iter_init(&names, found[side]);
        for (void *name = nullptr; g_hash_table_iter_next(&names, &name, nullptr);) {
            if (side == EXPECTED || !g_hash_table_contains(expected, name))
                array_push(pairs, (FilePair){ g_strdup(name),
                                              { g_strdup(g_hash_table_lookup(expected, name)),
                                                g_strdup(g_hash_table_lookup(actual, name)) } });
        }
    }
    if (pairs->count == 0)
        return fail("there is nothing to compare: neither %s nor %s holds a picture",
                    roots[EXPECTED], roots[ACTUAL]);
    qsort(pairs->items, pairs->count, sizeof(FilePair), compare_names);
    return true;
}

static bool list(const char *const roots[2], const char *skipped, FilePairs *pairs)
{
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        struct stat status;
        if (stat(roots[side], &status) != 0)
            return fail_errno("cannot read %s", roots[side]);
    }
    if (is_folder(roots[EXPECTED]) != is_folder(roots[ACTUAL]))
        return fail("of %s and %s, one is a folder and one is not", roots[EXPECTED], roots[ACTUAL]);
    if (is_folder(roots[EXPECTED]))
        return list_folders(roots, skipped, pairs);
    array_push(pairs, (FilePair){ g_path_get_basename(roots[ACTUAL]),
                                  { g_strdup(roots[EXPECTED]), g_strdup(roots[ACTUAL]) } });
    return true;
}

bool pairs_find(const char *const roots[2], const char *skipped, FilePairs *pairs)
{
    if (!list(roots, skipped, pairs))
        return false;
    array_each (pair, pairs) {
        for (int side = EXPECTED; side <= ACTUAL; side++) {
            if (pair->paths[side])
                protect_input(pair->paths[side]);
        }
    }
    return true;
}

void pairs_free(FilePairs *pairs)
{
    array_each (pair, pairs) {
        g_free(pair->name);
        g_free(pair->paths[EXPECTED]);
        g_free(pair->paths[ACTUAL]);
    }
    array_free(pairs);
}
