#include "scene/glsl_text.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "resource/resources.h"

typedef struct {
    GlslText *text;
    GPtrArray *open_files; // by their canonical paths, outermost first
    GHashTable *once;      // those that said #pragma once
    size_t bytes_read;
} Reader;

// Blanks them where they stand, so that lines and columns keep their numbers.
static void blank_comments(char *at)
{
    while (*at) {
        if (*at == '"') { // only an #include has one, and its path may hold two slashes
            at += 1 + strcspn(at + 1, "\"\n");
            at += *at == '"';
            continue;
        }
        char *end = at;
        if (at[0] == '/' && at[1] == '/') {
            while (*end && (*end != '\n' || end[-1] == '\\'))
                end++;
        } else if (at[0] == '/' && at[1] == '*') {
            char *closing = strstr(at + 2, "*/");
            end = closing ? closing + 2 : at + strlen(at);
        } else if (g_str_has_prefix(at, "\xc2\xa0")) { // a no-break space, as web pages leave
            end = at + 2;
        } else {
            at++;
        }
        for (; at < end; at++)
            *at = *at == '\n' ? '\n' : ' ';
    }
}

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

// What follows "#name" if the line is that directive, else NULL.
static const char *directive(const char *line, const char *name)
{
    line = skip_spaces(line);
    if (*line != '#' || !g_str_has_prefix(skip_spaces(line + 1), name))
        return NULL;
    const char *rest = skip_spaces(line + 1) + strlen(name);
    return g_ascii_isalnum(*rest) || *rest == '_' ? NULL : skip_spaces(rest);
}

static void add_line(GlslText *text, const char *line, Origin origin)
{
    g_string_append(text->code, line);
    g_string_append_c(text->code, '\n');
    array_push(&text->origins, origin);
}

static bool add_file(Reader *reader, const char *path, char *source);

// NOLINTNEXTLINE(misc-no-recursion): bounded by GLSL_MAX_INCLUDE_DEPTH
static bool add_include(Reader *reader, const char *argument, Origin origin)
{
    const char *end = *argument == '"' || *argument == '<' ? strpbrk(argument + 1, "\">") : NULL;
    if (!end)
        return fail("%s:%d: #include needs a \"path\"", origin.path, origin.line);
    if (reader->open_files->len > GLSL_MAX_INCLUDE_DEPTH)
        return fail("%s:%d: includes are nested deeper than the limit of %d", origin.path,
                    origin.line, GLSL_MAX_INCLUDE_DEPTH);
    g_autofree char *name = g_strndup(argument + 1, (size_t)(end - argument - 1));
    g_autofree char *folder = g_path_get_dirname(origin.path), *path = path_from(folder, name);
    input_announce(&scene_resources()->files, path);
    g_autofree char *source = file_read_text(path, GLSL_MAX_BYTES);
    reader->bytes_read += 256; // so that a tree of empty files has an end too
    if (source)
        return add_file(reader, path, source);
    // The #include may be in a branch of an #if that is not taken, so the compiler must decide.
    g_autofree char *complaint = g_strconcat("#error ", error_last()->message, NULL);
    add_line(reader->text, g_strdelimit(complaint, "\n\\*", '?'), origin);
    return true;
}

static void note_extension(GlslText *text, const char *argument)
{
    // Those for GLSL ES are all part of the desktop language.
    g_autofree char *name =
        g_strndup(argument, strspn(argument, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"));
    if (g_str_has_prefix(name, "GL_") && !g_str_has_prefix(name, "GL_OES_"))
        g_string_append_printf(text->extensions, "#extension %s : enable\n", name);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool add_source_line(Reader *reader, const char *line, Origin origin)
{
    GlslText *text = reader->text;
    const char *include = directive(line, "include"), *version = directive(line, "version");
    const char *extension = directive(line, "extension"), *pragma = directive(line, "pragma");
    if (include)
        return add_include(reader, include, origin);
    if (version && reader->open_files->len == 1) {
        text->version = (int)MIN(g_ascii_strtoull(version, NULL, 10), 1000);
        text->is_es = strstr(version, "es") || text->version == 100;
    }
    if (extension)
        note_extension(text, extension);
    if (pragma && g_str_has_prefix(pragma, "once"))
        g_hash_table_add(reader->once,
                         g_strdup(reader->open_files->pdata[reader->open_files->len - 1]));
    add_line(text, version || extension || directive(line, "line") ? "" : line, origin);
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool add_file(Reader *reader, const char *path, char *source)
{
    reader->bytes_read += strlen(source);
    if (reader->bytes_read > GLSL_MAX_BYTES)
        return fail("%s takes the shader past the limit of %d MiB", path, GLSL_MAX_BYTES >> 20);
    // A file that includes itself has guards, which would make the inner copy empty.
    g_autofree char *canonical = g_canonicalize_filename(path, NULL);
    if (g_hash_table_contains(reader->once, canonical) ||
        g_ptr_array_find_with_equal_func(reader->open_files, canonical, g_str_equal, NULL))
        return true;
    g_ptr_array_add(reader->open_files, canonical);
    reader->text->hash = hash_text(reader->text->hash, source);
    blank_comments(source);

    bool ok = true;
    Origin origin = { g_intern_string(path), 1 };
    for (char *line; ok && (line = strsep(&source, "\n")); origin.line++)
        ok = add_source_line(reader, line, origin);
    g_ptr_array_remove_index(reader->open_files, reader->open_files->len - 1);
    return ok;
}

bool glsl_text_read(GlslText *text, const char *path, const char *source)
{
    *text = (GlslText){ .code = g_string_new(""), .extensions = g_string_new("") };
    if (!source)
        input_announce(&scene_resources()->files, path);
    g_autofree char *copy = source ? g_strdup(source) : file_read_text(path, GLSL_MAX_BYTES);
    g_autoptr(GPtrArray) open_files = g_ptr_array_new();
    g_autoptr(GHashTable) once = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return copy && add_file(&(Reader){ text, open_files, once, 0 }, path, copy);
}

void glsl_text_free(GlslText *text)
{
    g_string_free(text->code, true);
    g_string_free(text->extensions, true);
    array_free(&text->origins);
}
