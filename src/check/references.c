#include "check/references.h"

#include "base/draft.h"
#include "base/file.h"
#include "output/destination.h"

#include <unistd.h>

static void remove_with_empty_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    unlink(path);
    rmdir(folder);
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
        if (!result->actual || g_str_equal(result->group, prepared))
            continue;
        if (!draft_prepare_for(result->expected))
            return false;
        prepared = result->group;
    }
    g_auto(PngFile) frame = { 0 };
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

static bool case_has_frame(const Case *item, int frame)
{
    return item && frame >= item->range.start && frame <= range_last(item->range) &&
           (frame - item->range.start) % item->range.step == 0;
}

GPtrArray *references_find_orphans(const Suite *suite)
{
    GPtrArray *orphans = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) cases = g_hash_table_new(g_str_hash, g_str_equal);
    array_each (item, &suite->cases)
        g_hash_table_insert(cases, (void *)item->name, item);
    g_autoptr(GPtrArray) folders = folder_list(suite->references);
    for (guint i = 0; folders && i < folders->len; i++) {
        g_autofree char *folder = g_build_filename(suite->references, folders->pdata[i], NULL);
        g_autoptr(GPtrArray) names =
            g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? NULL : folder_list(folder);
        Destination sequence = destination_folder(folder);
        for (guint j = 0; names && j < names->len; j++) {
            int frame = destination_frame_of(&sequence, names->pdata[j]);
            if (frame >= 0 && !case_has_frame(g_hash_table_lookup(cases, folders->pdata[i]), frame))
                g_ptr_array_add(orphans, destination_frame_path(&sequence, frame));
        }
    }
    return orphans;
}

bool references_prune(const GPtrArray *orphans)
{
    for (guint i = 0; i < orphans->len; i++) {
        remove_with_empty_folder(orphans->pdata[i]);
        if (access(orphans->pdata[i], F_OK) == 0)
            return fail("cannot remove %s", (char *)orphans->pdata[i]);
    }
    return true;
}
