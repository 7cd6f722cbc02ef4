#include "check/report.h"

#include "base/draft.h"
#include "base/error.h"
#include "base/file.h"
#include "check/provenance.h"
#include "check/report_page.h"
#include "check/report_values.h"
#include "image/png_write.h"

#include <sys/stat.h>

#define PICTURES "flipbook-pictures"

static const char MARK[] = "<meta name=\"generator\" content=\"flipbook\">";
static const char *const SIDE_FILES[] = { "expected.png", "actual.png" };

static char *page_path(const Report *report)
{
    return g_build_filename(report->folder, "index.html", nullptr);
}

char *report_pictures_folder(const Report *report)
{
    return g_build_filename(report->folder, PICTURES, nullptr);
}

bool report_withdraw(const Report *report)
{
    g_autofree char *page = page_path(report);
    if (lstat(page, &(struct stat){}) != 0)
        return true;
    if (!is_our_text(page, MARK))
        return fail("%s is not one of flipbook's reports, so it will not be replaced", page);
    return file_remove(page);
}

bool report_prepare(Report *report)
{
    g_autofree char *page = page_path(report), *pictures = report_pictures_folder(report);
    if (!report_withdraw(report) || !draft_prepare_for(page) || !folder_make(pictures))
        return false;
    draft_sweep(pictures);
    g_autoptr(GPtrArray) names = folder_list(pictures);
    g_autoptr(GRegex) pattern =
        g_regex_new("^(\\d+_)?\\d+-(expected\\.png|actual\\.png|heat\\.png|values\\.js)$",
                    G_REGEX_RAW, 0, nullptr);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(pictures, names->pdata[i], nullptr);
        g_autoptr(GMatchInfo) match = nullptr;
        if (!g_regex_match(pattern, names->pdata[i], 0, &match))
            continue;
        if (!(is_our_picture(path) || is_our_text(path, REPORT_VALUES_MARK)) || !file_remove(path))
            g_hash_table_add(taken, g_match_info_expand_references(match, "\\1", nullptr));
    }
    for (int number = 1; g_hash_table_contains(taken, report->prefix); number++)
        g_snprintf(report->prefix, sizeof report->prefix, "%d_", number);
    return names;
}

// From the report's folder.
static char *file_name(const Report *report, int64_t picture_id, const char *role)
{
    return g_strdup_printf(PICTURES "/%s%" G_GINT64_FORMAT "-%s", report->prefix, picture_id, role);
}

static char *file_path(const Report *report, int64_t picture_id, const char *role)
{
    g_autofree char *name = file_name(report, picture_id, role);
    return g_build_filename(report->folder, name, nullptr);
}

// A browser might play, turn or decode any other file in its own way.
static bool can_be_copied(const Picture *picture)
{
    const PngFile *png = picture_png(picture);
    return png && !picture->apng.animation && !png_file_chunk(png, "eXIf");
}

static bool add_side(const char *path, const Picture *picture)
{
    if (can_be_copied(picture))
        return write_our_picture(path, &picture->png.bytes);
    g_auto(Image) image = {};
    g_auto(Bytes) png = {};
    Samples frame = picture->frame;
    image_resize(&image, frame.size.width, frame.size.height);
    samples_convert(frame, false, image.pixels);
    png_encode(&image, &png);
    return write_our_picture(path, &png);
}

static bool add_values(const char *path, const PicturePair *pair)
{
    Samples sides[2] = {};
    for (int side = EXPECTED; side <= ACTUAL; side++)
        sides[side] = pair->sides[side] ? pair->sides[side]->frame : sides[side];
    g_auto(Bytes) script = {};
    report_values_encode(sides, &script);
    return file_replace(path, script.items, script.count);
}

static bool one_picture_shows_both(const Judgement *judgement)
{
    return judgement->verdict == VERDICT_SAME && judgement->ignored == 0;
}

bool report_add_pictures(const Report *report, int64_t picture_id, const PicturePair *pair,
                         const Judgement *judgement, const Bytes *heat_map)
{
    bool is_same = one_picture_shows_both(judgement);
    if (!(is_same && can_be_copied(pair->sides[EXPECTED])) && !judge_seek(pair, judgement))
        return false;
    for (int side = EXPECTED; side <= (is_same ? EXPECTED : ACTUAL); side++) {
        g_autofree char *path = file_path(report, picture_id, SIDE_FILES[side]);
        if (pair->sides[side] && !add_side(path, pair->sides[side]))
            return false;
    }
    g_autofree char *heat = file_path(report, picture_id, "heat.png");
    g_autofree char *values = file_path(report, picture_id, "values.js");
    return is_same || (add_values(values, pair) &&
                       (!judgement->difference.differing || write_our_picture(heat, heat_map)));
}

static json_t *pictures_json(const Report *report, const Result *result)
{
    const Judgement *judgement = &result->judgement;
    bool is_same = one_picture_shows_both(judgement);
    int64_t id = result->picture_id;
    g_autofree char *expected = file_name(report, id, SIDE_FILES[EXPECTED]);
    g_autofree char *actual = file_name(report, id, SIDE_FILES[is_same ? EXPECTED : ACTUAL]);
    g_autofree char *heat = file_name(report, id, "heat.png");
    g_autofree char *values = file_name(report, id, "values.js");
    return json_pack("{s:s*, s:s*, s:s*, s:s*}", "expected",
                     judgement->sides[EXPECTED].size.width ? expected : nullptr, "actual",
                     judgement->sides[ACTUAL].size.width ? actual : nullptr, "heat",
                     judgement->difference.differing ? heat : nullptr, "values",
                     is_same || judgement->verdict == VERDICT_TROUBLE ? nullptr : values);
}

bool report_write(const Report *report, const Results *results)
{
    json_t *data = results_json(results);
    for (size_t i = 0; i < results->all.count; i++)
        json_object_set_new(json_array_get(json_object_get(data, "results"), i), "pictures",
                            pictures_json(report, &results->all.items[i]));
    g_autofree char *page = report_page(data), *path = page_path(report);
    json_decref(data);
    return file_replace(path, page, strlen(page));
}
