#include "scene/glsl_log.h"

#include "base/error.h"

bool glsl_fail_with_log(const char *path, const char *log, const Origins *origins, int first_line)
{
    // mcpp writes <stdin>:12:, Mesa 0:12(5):, and NVIDIA 0(12) :
    g_autoptr(GRegex) place = g_regex_new(
        "^(?|<stdin>:(\\d+)|\\d+:(\\d+)\\(\\d+\\)|\\d+\\((\\d+)\\) ): *", G_REGEX_RAW, 0, nullptr);
    g_autoptr(GString) result = g_string_new("");
    g_autofree char *copy = g_strndup(log, sizeof error_last()->log);
    for (char *rest = copy, *line; (line = strsep(&rest, "\n"));) {
        if (!*line || strstr(line, "warning: extension"))
            continue;
        g_autoptr(GMatchInfo) match = nullptr;
        int end = 0;
        size_t index = G_MAXSIZE;
        if (g_regex_match(place, line, 0, &match)) {
            g_autofree char *number = g_match_info_fetch(match, 1);
            index = g_ascii_strtoull(number, nullptr, 10) - (size_t)first_line;
            g_match_info_fetch_pos(match, 0, nullptr, &end);
        }
        if (index < origins->count)
            g_string_append_printf(result, "%s:%d", origins->items[index].path,
                                   origins->items[index].line);
        else
            g_string_append(result, path);
        g_string_append_printf(result, ": %s\n", line + end);
    }
    fail("%s: it does not compile", path);
    return fail_attach_log(result->str);
}
