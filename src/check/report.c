#include "check/report.h"

#include "base/draft.h"
#include "base/error.h"
#include "base/file.h"
#include "check/report_page.h"

#include <unistd.h>

#define PICTURES "flipbook-pictures"

static const char MARK[] = "<meta name=\"generator\" content=\"flipbook\">";

bool report_prepare(const char *folder)
{
    enum { HEAD_SIZE = 1024 };
    g_autofree char *page = g_build_filename(folder, "index.html", NULL);
    g_autofree char *pictures = g_build_filename(folder, PICTURES, NULL);
    g_auto(Bytes) head = { 0 };
    if (access(page, F_OK) == 0 &&
        !(file_read_start(page, HEAD_SIZE, &head) && strstr((char *)head.items, MARK)))
        return fail("%s is not one of flipbook's reports, so it will not be replaced", page);
    if (!draft_prepare_for(page))
        return false;
    unlink(page); // a run that stops half way must not leave an old verdict standing
    if (!g_file_test(pictures, G_FILE_TEST_IS_SYMLINK))
        folder_remove(pictures);
    return folder_make(pictures);
}

static char *picture_name(int64_t picture_id, const char *role)
{
    return g_strdup_printf(PICTURES "/%" G_GINT64_FORMAT "-%s.png", picture_id, role);
}

static bool add_picture(const char *folder, int64_t picture_id, const char *role, const Bytes *png)
{
    g_autofree char *name = picture_name(picture_id, role),
                    *path = g_build_filename(folder, name, NULL);
    return file_replace(path, png->items, png->count);
}

bool report_add_pictures(const char *folder, int64_t picture_id, const Judgement *judgement,
                         const PngFile *expected, const PngFile *actual, const Bytes *heat_map)
{
    return (!expected || add_picture(folder, picture_id, "expected", &expected->bytes)) &&
           (!actual || judgement->verdict == VERDICT_SAME ||
            add_picture(folder, picture_id, "actual", &actual->bytes)) &&
           (heat_map->count == 0 || add_picture(folder, picture_id, "heat", heat_map));
}

static json_t *pictures_json(const Result *result)
{
    const Judgement *judgement = &result->judgement;
    g_autofree char *expected = picture_name(result->picture_id, "expected");
    g_autofree char *actual = picture_name(
        result->picture_id, judgement->verdict == VERDICT_SAME ? "expected" : "actual");
    g_autofree char *heat = picture_name(result->picture_id, "heat");
    return json_pack("{s:s*, s:s*, s:s*}", "expected",
                     judgement->expected_size.width ? expected : NULL, "actual",
                     judgement->actual_size.width ? actual : NULL, "heat",
                     judgement->difference.differing ? heat : NULL);
}

bool report_write(const char *folder, const Results *results)
{
    json_t *data = results_json(results);
    for (size_t i = 0; i < results->all.count; i++)
        json_object_set_new(json_array_get(json_object_get(data, "results"), i), "pictures",
                            pictures_json(&results->all.items[i]));
    g_autofree char *page = report_page(data), *path = g_build_filename(folder, "index.html", NULL);
    json_decref(data);
    return file_replace(path, page, strlen(page));
}
