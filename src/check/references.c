#include "check/references.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/protect.h"
#include "check/provenance.h"
#include "check/siblings.h"
#include "output/destination.h"

#include <unistd.h>

static bool remove_with_empty_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!file_remove(path))
        return false;
    rmdir(folder);
    return true;
}

bool references_allow_update(const Suite *suite, const char *filter)
{
    g_auto(Siblings) siblings = siblings_find(suite);
    array_each (item, &suite->cases) {
        if (case_matches(item, filter) && !siblings_allow_update(&siblings, suite, item))
            return false;
    }
    return true;
}

bool references_update(Results *results)
{
    array_each (result, &results->all) {
        if (result->judgement.verdict == VERDICT_TROUBLE) {
            fail("%s; no reference was updated", result->message);
            return fail_attach_log(result->log ? result->log : "");
        }
    }
    // Whatever can be foreseen to fail does so before the first reference changes.
    const char *prepared = "";
    array_each (result, &results->all) {
        if (!result->actual)
            continue;
        if (!protect_allows(result->expected) ||
            (!g_str_equal(result->group, prepared) && !draft_prepare_for(result->expected)))
            return false;
        prepared = result->group;
    }
    g_auto(PngFile) frame = {};
    array_each (result, &results->all) {
        if (!result->actual)
            continue;
        if (!png_file_open(&frame, result->actual) ||
            !file_replace(result->expected, frame.bytes.items, frame.bytes.count))
            return false;
        remove_with_empty_folder(result->actual);
        result->judgement.verdict = VERDICT_UPDATED;
        g_clear_pointer(&result->actual, g_free);
        g_clear_pointer(&result->accept, g_free);
    }
    return true;
}

static void find_orphans_of_case(const Suite *suite, const Siblings *siblings, const char *name,
                                 GPtrArray *orphans)
{
    g_autofree char *folder = g_build_filename(suite->references, name, nullptr);
    g_autoptr(GPtrArray) files =
        g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? nullptr : folder_list(folder);
    Destination sequence = destination_folder(folder);
    const Case *item = suite_find_case(suite, name);
    for (guint i = 0; files && i < files->len; i++) {
        int frame = destination_frame_of(&sequence, files->pdata[i]);
        if (frame < 0 || case_has_frame(item, frame) || siblings_claim(siblings, name, frame))
            continue;
        // One that the run has read is in use: as a texture, say, or through a link.
        g_autofree char *path = destination_frame_path(&sequence, frame);
        if (protect_allows(path) && is_our_frame(path))
            g_ptr_array_add(orphans, g_steal_pointer(&path));
    }
}

GPtrArray *references_find_orphans(const Suite *suites, size_t count)
{
    GPtrArray *orphans = g_ptr_array_new_with_free_func(g_free);
    for (const Suite *suite = suites; suite < suites + count; suite++) {
        bool is_repeat = false;
        for (const Suite *earlier = suites; earlier < suite; earlier++)
            is_repeat |= is_same_file(earlier->references, suite->references);
        g_autoptr(GPtrArray) names = is_repeat ? nullptr : folder_list(suite->references);
        g_auto(Siblings) siblings = siblings_find(suite);
        for (guint i = 0; names && i < names->len; i++)
            find_orphans_of_case(suite, &siblings, names->pdata[i], orphans);
    }
    return orphans;
}

bool references_prune(const GPtrArray *orphans)
{
    for (guint i = 0; i < orphans->len; i++) {
        if (!remove_with_empty_folder(orphans->pdata[i]))
            return false;
    }
    return true;
}
