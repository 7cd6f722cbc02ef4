#include "check/comparison.h"

#include "base/error.h"
#include "base/file.h"
#include "check/report.h"
#include "job/capacity.h"
#include "job/pool.h"
#include "job/progress.h"

#include <sys/stat.h>

enum { EXPECTED, ACTUAL, MAX_FOLDER_DEPTH = 32 };

typedef struct {
    char *name;     // within the folders
    char *paths[2]; // NULL where it is missing
} Entry;

typedef struct {
    const Criteria *criteria;
    ARRAY(Entry) entries;
    Results *results;
    Progress progress;
} Comparison;

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return b && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

typedef struct {
    const char *root;
    const char *skipped[2]; // the report, and the other side, may lie inside
    GHashTable *found;      // names to paths
} Search;

// NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_FOLDER_DEPTH
static bool find_pngs(const Search *search, const char *within, int depth)
{
    g_autofree char *folder = g_build_filename(search->root, within, NULL);
    if (depth > MAX_FOLDER_DEPTH)
        return fail("%s is nested deeper than the limit of %d folders", folder, MAX_FOLDER_DEPTH);
    g_autoptr(GPtrArray) names = folder_list(folder);
    for (guint i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *inner = g_build_filename(within, name, NULL),
                        *path = g_build_filename(folder, name, NULL);
        if (g_str_has_prefix(name, "._")) // macOS keeps a file's attributes under such a name
            continue;
        if (!is_folder(path)) {
            if (path_has_extension(name, ".png"))
                g_hash_table_insert(search->found, g_steal_pointer(&inner), g_steal_pointer(&path));
        } else if (!is_same_file(path, search->skipped[0]) &&
                   !is_same_file(path, search->skipped[1]) &&
                   !find_pngs(search, inner, depth + 1)) {
            return false;
        }
    }
    return names;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

static bool list_folders(Comparison *comparison, const char *const roots[2])
{
    g_autoptr(GHashTable) expected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) actual = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTable *found[] = { expected, actual };
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        if (!find_pngs(&(Search){ roots[side],
                                  { comparison->criteria->report, roots[!side] },
                                  found[side] },
                       "", 0))
            return false;
    }
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        GHashTableIter names;
        g_hash_table_iter_init(&names, found[side]);
        for (void *name = NULL; g_hash_table_iter_next(&names, &name, NULL);) {
            if (side == EXPECTED || !g_hash_table_contains(expected, name))
                array_push(&comparison->entries,
                           (Entry){ g_strdup(name),
                                    { g_strdup(g_hash_table_lookup(expected, name)),
                                      g_strdup(g_hash_table_lookup(actual, name)) } });
        }
    }
    if (comparison->entries.count == 0)
        return fail("there is nothing to compare: neither %s nor %s holds a PNG", roots[EXPECTED],
                    roots[ACTUAL]);
    qsort(comparison->entries.items, comparison->entries.count, sizeof(Entry), compare_entries);
    return true;
}

static bool list_entries(Comparison *comparison, const char *const roots[2])
{
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        struct stat status;
        if (stat(roots[side], &status) != 0)
            return fail_errno("cannot read %s", roots[side]);
    }
    if (is_folder(roots[EXPECTED]) != is_folder(roots[ACTUAL]))
        return fail("of %s and %s, one is a folder and one is not", roots[EXPECTED], roots[ACTUAL]);
    if (is_folder(roots[EXPECTED]))
        return list_folders(comparison, roots);
    array_push(&comparison->entries,
               (Entry){ g_path_get_basename(roots[ACTUAL]),
                        { g_strdup(roots[EXPECTED]), g_strdup(roots[ACTUAL]) } });
    return true;
}

static bool work(void *context, int64_t task, Bytes *result)
{
    const Comparison *comparison = context;
    const Criteria *criteria = comparison->criteria;
    static PngFile memory[2];
    const PngFile *files[2] = { NULL, NULL };
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        const char *path = comparison->entries.items[task].paths[side];
        if (path && !png_file_open(&memory[side], path))
            return false;
        files[side] = path ? &memory[side] : NULL;
    }
    Judgement judgement;
    g_auto(Bytes) heat_map = { 0 };
    if (!judge(files[EXPECTED], files[ACTUAL], criteria->tolerance, &judgement,
               criteria->report ? &heat_map : NULL))
        return false;
    array_append(result, &judgement, sizeof judgement);
    return !criteria->report || report_add_pictures(criteria->report, task, &judgement,
                                                    files[EXPECTED], files[ACTUAL], &heat_map);
}

static void add_result(Comparison *comparison, int64_t task, Result result)
{
    const Entry *entry = &comparison->entries.items[task];
    const char *slash = strrchr(entry->name, '/');
    result.group = g_strndup(entry->name, slash ? (size_t)(slash - entry->name) : 0);
    result.name = g_strdup(slash ? slash + 1 : entry->name);
    result.expected = g_strdup(entry->paths[EXPECTED]);
    result.actual = g_strdup(entry->paths[ACTUAL]);
    result.picture_id = task;
    array_push(&comparison->results->all, result);
    progress_update(&comparison->progress, (double)task + 1);
}

static bool collect(void *context, int64_t task, const Bytes *bytes)
{
    Comparison *comparison = context;
    Result result = { 0 };
    memcpy(&result.judgement, bytes->items, sizeof result.judgement);
    result.message = judgement_describe(&result.judgement, comparison->criteria->tolerance);
    add_result(comparison, task, result);
    return true;
}

static void recover(void *context, int64_t task)
{
    add_result(context, task, result_for_trouble(NULL, NULL));
}

bool comparison_run(const char *expected, const char *actual, const Criteria *criteria, int jobs,
                    bool shows_progress, Results *results)
{
    enum { BYTES_EACH = 256 << 20 };
    Comparison comparison = { criteria, .results = results };
    bool ok = list_entries(&comparison, (const char *[]){ expected, actual });
    comparison.progress = progress_start(shows_progress ? "compare" : NULL, "pairs",
                                         (double)comparison.entries.count);
    ok = ok && pool_run(&(Pool){ (int64_t)comparison.entries.count,
                                 jobs ? jobs : capacity_workers(BYTES_EACH), .context = &comparison,
                                 .work = work, .collect = collect, .recover = recover });
    progress_clear(&comparison.progress);
    array_each (entry, &comparison.entries) {
        g_free(entry->name);
        g_free(entry->paths[EXPECTED]);
        g_free(entry->paths[ACTUAL]);
    }
    array_free(&comparison.entries);
    return ok;
}
