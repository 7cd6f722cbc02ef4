#include "output/destination.h"

#include "base/error.h"
#include "base/file.h"
#include "base/shell.h"

enum { FOLDER_DIGITS = 5, MAX_DIGITS = 18 };

static const char *interned(char *text)
{
    const char *result = g_intern_string(text);
    g_free(text);
    return result;
}

Destination destination_folder(const char *folder)
{
    const char *slash = g_str_has_suffix(folder, "/") ? "" : "/";
    return (Destination){ TO_SEQUENCE,
                          interned(g_strconcat(folder, slash, nullptr)),
                          .folder = g_intern_string(folder),
                          .prefix = "",
                          .suffix = ".png",
                          .digits = FOLDER_DIGITS };
}

// The length of a ####, %d or %04d that starts here, else 0. A single # is an ordinary character.
static size_t number_field(const char *at, int *digits)
{
    size_t hashes = strspn(at, "#");
    *digits = (int)MIN(hashes, INT_MAX);
    if (*at != '%')
        return hashes >= 2 ? hashes : 0;
    size_t width = strspn(at + 1, G_CSET_DIGITS);
    *digits = (int)CLAMP(g_ascii_strtoull(at + 1, nullptr, 10), 1, INT_MAX);
    return at[1 + width] == 'd' ? width + 2 : 0;
}

static bool parse_png(Destination *destination, const char *text, const char *name)
{
    for (const char *at = name; *at; at++) {
        int digits = 0;
        size_t length = number_field(at, &digits);
        if (length == 0)
            continue;
        if (destination->kind == TO_SEQUENCE)
            return fail("--out %s has more than one place for the frame number", text);
        if (digits > MAX_DIGITS)
            return fail("--out %s asks for more than the limit of %d digits", text, MAX_DIGITS);
        destination->kind = TO_SEQUENCE;
        destination->folder = interned(g_path_get_dirname(text));
        destination->prefix = interned(g_strndup(name, (size_t)(at - name)));
        destination->suffix = g_intern_string(at + length);
        destination->digits = digits;
        at += length - 1;
    }
    return true;
}

// As in take-1.5, which has no extension.
static bool is_number(const char *text)
{
    return *text && !text[strspn(text, G_CSET_DIGITS)];
}

bool destination_parse(Destination *destination, const char *text)
{
    const char *slash = strrchr(text, '/'), *name = slash ? slash + 1 : text;
    const char *extension = strrchr(name, '.');
    *destination = (Destination){ TO_ONE_PNG, g_intern_string(text), .path = g_intern_string(text),
                                  .video = video_format_for(name) };
    if (g_str_equal(text, "-")) {
        *destination = (Destination){ TO_STREAM, .shown = "standard output" };
    } else if (path_has_extension(name, ".png")) {
        return parse_png(destination, text, name);
    } else if (destination->video) {
        destination->kind = TO_VIDEO;
    } else if (!extension || extension == name || is_number(extension + 1) || is_folder(text)) {
        *destination = destination_folder(text);
    } else {
        g_autofree char *known = video_format_extensions();
        return fail(
            "--out %s: %s is not a kind of file that flipbook writes; use .png, %s, or end a "
            "folder's name with /",
            text, extension, known);
    }
    return true;
}

static char *frame_name(const Destination *destination, int frame)
{
    return g_strdup_printf("%s%0*d%s", destination->prefix, destination->digits, frame,
                           destination->suffix);
}

char *destination_frame_path(const Destination *destination, int frame)
{
    if (destination->kind != TO_SEQUENCE)
        return g_strdup(destination->path);
    g_autofree char *name = frame_name(destination, frame);
    return path_from(destination->folder, name);
}

int destination_frame_of(const Destination *destination, const char *name)
{
    if (!g_str_has_prefix(name, destination->prefix))
        return -1;
    g_autofree char *digits =
        g_strndup(name + strlen(destination->prefix), (size_t)destination->digits);
    guint64 frame = 0;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, INT_MAX, &frame, nullptr))
        return -1;
    g_autofree char *expected = frame_name(destination, (int)frame);
    return g_str_equal(name, expected) ? (int)frame : -1;
}

bool destination_can_hold(const Destination *destination, int frame)
{
    int needed = snprintf(nullptr, 0, "%d", frame);
    if (destination->kind != TO_SEQUENCE || needed <= destination->digits)
        return true;
    g_autofree char *hashes = g_strnfill((size_t)needed, '#');
    g_autofree char *name = g_strconcat(destination->prefix, hashes, destination->suffix, nullptr);
    g_autofree char *pattern = path_from(destination->folder, name);
    g_autoptr(GString) option = g_string_new("--out");
    shell_add_word(option, pattern);
    return fail("frame %d has too many digits for %s, whose names would not sort in order; use %s",
                frame, destination->shown, option->str);
}
