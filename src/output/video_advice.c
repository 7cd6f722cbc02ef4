#include "output/video_advice.h"

#include "base/shell.h"

// ffmpeg reads `%` in a numbered pattern, and several more characters in a glob.
static void append_literal(GString *pattern, const char *text, bool is_glob)
{
    for (; *text; text++) {
        if (is_glob ? strchr("*?[]{}\\~", *text) != nullptr : *text == '%')
            g_string_append_c(pattern, is_glob ? '\\' : '%');
        g_string_append_c(pattern, *text);
    }
}

// To ffmpeg, "a:b" would be a protocol and "-a" an option.
static const char *lead_for(const char *path)
{
    return *path != '/' && (*path == '-' || strchr(path, ':')) ? "./" : "";
}

static void add_input(GString *command, const Destination *destination, Reel reel)
{
    bool is_glob = reel.step > 1; // a numbered pattern cannot skip
    g_autoptr(GString) pattern = g_string_new(lead_for(destination->folder));
    append_literal(pattern, destination->folder, is_glob);
    if (!g_str_has_suffix(destination->folder, "/"))
        g_string_append_c(pattern, '/');
    append_literal(pattern, destination->prefix, is_glob);
    for (int i = 0; is_glob && i < destination->digits; i++)
        g_string_append(pattern, "[0-9]");
    if (!is_glob)
        g_string_append_printf(pattern, "%%0%dd", destination->digits);
    append_literal(pattern, destination->suffix, is_glob);

    if (is_glob)
        g_string_append(command, " -f image2 -pattern_type glob -i");
    else
        g_string_append_printf(command, " -start_number %d -i", reel.first);
    shell_add_word(command, pattern->str);
}

char *video_advice(const Destination *destination, const Recipe *recipe, Reel reel,
                   const char *name)
{
    const VideoFormat *format = video_format_for(recipe->transparent ? ".mov" : ".mp4");
    g_autofree char *rate = rate_text(reel.rate), *filters = video_format_filters(format, recipe);
    g_autofree char *options = video_format_options(format, QUALITY_GOOD);
    g_autofree char *output = g_strconcat(lead_for(name), name, format->extension, nullptr);
    GString *command = g_string_new("");
    g_string_append_printf(command, "ffmpeg -framerate %s", rate);
    add_input(command, destination, reel);
    g_string_append_printf(command, " -frames:v %d -vf %s %s", reel.count, filters, options);
    shell_add_word(command, output);
    return g_string_free(command, false);
}
