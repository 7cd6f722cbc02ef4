#include "scene/glsl_in_c.h"

#include "base/file.h"
#include "scene/glsl_preprocess.h"

// Moves past spaces and comments.
static const char *skip_blanks(const char *at)
{
    for (const char *before = nullptr; at != before;) {
        before = at;
        at += strspn(at, " \t\n");
        if (g_str_has_prefix(at, "//"))
            at += strcspn(at, "\n");
        else if (g_str_has_prefix(at, "/*") && strstr(at + 2, "*/"))
            at = strstr(at + 2, "*/") + 2;
    }
    return at;
}

// Where the code that starts at `at` ends, if it is the GLSL and a bracket follows; else nullptr.
static const char *match(const char *at, const char *glsl)
{
    for (;; at++, glsl++) {
        at = skip_blanks(at);
        glsl += strspn(glsl, " ");
        if (!*glsl || *at != *glsl)
            return !*glsl && *at == ')' ? at : nullptr;
    }
}

// The same GLSL, with each part on the line that it has in the C file; nullptr if it is not there.
static char *find_in_file(const char *c_path, const char *glsl)
{
    static const char OPENING[] = "FB_GLSL(";
    g_autofree char *text = file_read_text(c_path, GLSL_MAX_BYTES);
    for (const char *start = text; start && (start = strstr(start, OPENING));) {
        start += strlen(OPENING);
        const char *end = match(start, glsl);
        if (!end)
            continue;
        GString *placed = g_string_new("");
        for (const char *at = text; at < end; at++) {
            if (at >= start || *at == '\n')
                g_string_append_c(placed, *at);
        }
        return g_string_free(placed, false);
    }
    return nullptr;
}

GlslSource glsl_from_scene(const char *folder, const char *name, const char *glsl, const char *use)
{
    g_autofree char *file = g_strconcat(name, folder ? ".c" : "", nullptr),
                    *path = path_from(folder, file);
    g_autofree char *placed = folder ? find_in_file(path, glsl) : nullptr;
    g_autofree char *label = g_strdup_printf("%s (%s)", path, use);
    return (GlslSource){ g_intern_string(placed ? path : label), g_intern_string(placed ?: glsl) };
}
