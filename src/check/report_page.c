#include "check/report_page.h"

#include "base/embedded.h"

#include <glib.h>

static gboolean insert_file(const GMatchInfo *marker, GString *page, void *)
{
    g_autofree char *name = g_match_info_fetch(marker, 1);
    g_autofree char *path = g_strconcat("src/check/report/", name, nullptr);
    g_string_append(page, embedded_text(path));
    return false;
}

char *report_page(const json_t *results)
{
    g_autoptr(GRegex) marker = g_regex_new("/\\* (\\w+\\.(css|js)) \\*/", 0, 0, nullptr);
    g_autofree char *filled =
        g_regex_replace_eval(marker, embedded_text("src/check/report/index.html"), -1, 0, 0,
                             insert_file, nullptr, nullptr);

    // The results go in last, so that nothing in them is taken for a marker; nor can they end their
    // element.
    g_autofree char *json =
        json_dumps(results, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6));
    g_auto(GStrv) parts = g_strsplit(json, "<", -1);
    g_autofree char *inert = g_strjoinv("\\u003c", parts);
    GString *page = g_string_new(filled);
    g_string_replace(page, "\"the results\"", inert, 1);
    return g_string_free(page, false);
}
