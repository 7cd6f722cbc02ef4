#include "render/metadata.h"

#include "base/error.h"
#include "base/number.h"

enum { METADATA_MAX_BYTES = 1 << 20 };

static void add_line(GString *text, const char *key, const char *value)
{
    g_string_append(text, key);
    if (value) {
        g_string_append_c(text, '=');
        g_string_append_uri_escaped(text, value, "=,/#:+ ", false);
    }
    g_string_append_c(text, '\n');
}

static void add_option(const char *option, const char *value, void *text)
{
    add_line(text, option + strlen("--"), value);
}

char *metadata_write(const Metadata *metadata)
{
    GString *text = g_string_new("");
    g_string_append_printf(
        text, "format=%d\nidentity=%016" G_GINT64_MODIFIER "x\nsource=%016" G_GINT64_MODIFIER "x\n",
        RECIPE_FORMAT, metadata->identity, metadata->source_hash);
    if (metadata->revision > 1)
        g_string_append_printf(text, "revision=%d\n", metadata->revision);
    g_string_append_printf(text, "frame=%d\n", metadata->frame);
    add_line(text, "scene", metadata->recipe.scene);
    recipe_each_option(&metadata->recipe, add_option, text);
    return g_string_free(text, false);
}

static bool parse_hash(const char *text, uint64_t *hash)
{
    return g_ascii_string_to_unsigned(text, 16, 0, UINT64_MAX, hash, nullptr) ||
           fail("%s is not a hash", text);
}

static bool parse_line(Metadata *metadata, char *line)
{
    const char *key = strsep(&line, "=");
    g_autofree char *value = line ? g_uri_unescape_string(line, nullptr) : nullptr;
    if (line && !value)
        return fail("the value of %s is malformed", key);
    if (value && g_str_equal(key, "identity"))
        return parse_hash(value, &metadata->identity);
    if (value && g_str_equal(key, "source"))
        return parse_hash(value, &metadata->source_hash);
    if (value && g_str_equal(key, "revision"))
        return integer_parse(value, 1, INT_MAX, &metadata->revision);
    if (value && g_str_equal(key, "frame"))
        return integer_parse(value, 0, INT_MAX, &metadata->frame);
    if (value && g_str_equal(key, "scene")) {
        metadata->recipe.scene = g_intern_string(value);
        return true;
    }
    // Only a recipe's own options are known here, so a frame cannot smuggle in --out or --ffmpeg.
    g_autofree char *option = g_strconcat("--", key, nullptr);
    const OptionGroup groups[] = { { "", RECIPE_OPTIONS, &metadata->recipe }, {} };
    return *key ? options_set(groups, option, value) : fail("a line has no name");
}

bool metadata_parse(Metadata *metadata, const char *text)
{
    if (strlen(text) > METADATA_MAX_BYTES)
        return fail("its recipe is longer than the limit of %d MiB", METADATA_MAX_BYTES >> 20);
    g_autofree char *copy = g_strdup(text);
    char *rest = copy;
    const char *first = strsep(&rest, "\n");
    int format = 0;
    if (!g_str_has_prefix(first, "format=") ||
        !integer_parse(first + strlen("format="), 1, INT_MAX, &format))
        return fail("its recipe is damaged: it does not start with its format");
    if (format > RECIPE_FORMAT)
        return fail("its recipe is in format %d, which needs a newer flipbook", format);
    metadata->revision = 1; // which had no line for it
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (*line && !parse_line(metadata, line))
            return fail_within("its recipe is damaged");
    }
    return (metadata->recipe.scene && *metadata->recipe.scene) || fail("its recipe names no scene");
}

bool metadata_read(Metadata *metadata, const PngFile *file)
{
    g_autofree char *text = png_file_text(file, RECIPE_KEYWORD);
    if (!text)
        return fail("%s has no recipe: it is not a frame from flipbook, or was edited since",
                    file->path);
    return metadata_parse(metadata, text) || fail_within("%s", file->path);
}
