// The preprocessor sees one text, in which each directive that it must not act on is a marker. The
// markers that come out are those in live branches. If some are #includes, their files take their
// places, and the preprocessor runs again.
#include "scene/glsl_text.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "scene/glsl_log.h"
#include "scene/glsl_preprocess.h"

#include <inttypes.h>

#define MARKER "fb_directive_"

// One use of a file.
typedef struct Inclusion {
    const struct Inclusion *parent;
    uint64_t id; // of its canonical path
    int depth;
} Inclusion;

typedef struct {
    const char *text;
    Origin origin;
    const Inclusion *inclusion;
    const char *directive; // in `text`, after the #, if it is one of ours
    bool is_reached;
} Line;

typedef ARRAY(Line) Lines;

typedef struct {
    InputFiles *files;
    GlslText *text;
    Lines lines;
    GPtrArray *memory; // that the lines point into
    size_t bytes_read;
} Reader;

static char *keep(Reader *reader, void *memory)
{
    g_ptr_array_add(reader->memory, memory);
    return memory;
}

static const char *skip_spaces(const char *at)
{
    while (*at == ' ' || *at == '\t' || g_str_has_prefix(at, "\xc2\xa0"))
        at += *at == '\xc2' ? 2 : 1;
    return at;
}

static bool starts_with_word(const char *text, const char *word)
{
    return text && g_str_has_prefix(text, word) && !g_ascii_isalpha(text[strlen(word)]);
}

static const char *find_our_directive(const char *line)
{
    static const char *const NAMES[] = { "include", "version", "extension",
                                         "line",    "pragma",  "StrictCompatibility" };
    line = skip_spaces(line);
    if (*line != '#')
        return nullptr;
    const char *name = skip_spaces(line + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (starts_with_word(name, NAMES[i]))
            return name;
    }
    return name[0] == 'i' && g_ascii_isupper(name[1]) ? name : nullptr;
}

// The opening quote of a directive's argument, and in `end` the closing one; or nullptr.
static const char *find_quoted(const char *directive, const char **end)
{
    const char *start = directive + strcspn(directive, "\"'</");
    *end = *start && *start != '/' ? strchr(start + 1, *start == '<' ? '>' : *start) : nullptr;
    return *end ? start : nullptr;
}

static void add_macros_for_version(Reader *reader, Line line)
{
    char *profile = nullptr;
    long version = strtol(line.directive + strlen("version"), &profile, 10);
    bool is_es = version == 100 || starts_with_word(skip_spaces(profile), "es");
    const char *texts[] = { "#undef __VERSION__",
                            keep(reader, g_strdup_printf("#define __VERSION__ %ld", version)),
                            is_es ? "" : "#undef GL_ES" };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        array_push(&reader->lines, (Line){ texts[i], .origin = line.origin });
}

static void add_lines(Reader *reader, const char *path, char *text, const Inclusion *inclusion)
{
    char *guard = keep(reader, g_strdup_printf("#ifndef fb_once_%" PRIx64, inclusion->id));
    Line line = { "", { g_intern_string(path), 1 }, .inclusion = inclusion };
    size_t first = reader->lines.count;
    array_push(&reader->lines, line);
    for (; (line.text = strsep(&text, "\n")); line.origin.line++) {
        line.directive = find_our_directive(line.text);
        if (starts_with_word(line.directive, "version") && inclusion->depth == 0)
            add_macros_for_version(reader, line);
        if (starts_with_word(line.directive, "pragma") &&
            starts_with_word(skip_spaces(line.directive + strlen("pragma")), "once")) {
            reader->lines.items[first].text = guard;
            char *definition = g_strconcat("#define", strchr(guard, ' '), nullptr);
            array_push(&reader->lines, (Line){ keep(reader, definition), .origin = line.origin });
        }
        array_push(&reader->lines, line);
    }
    if (reader->lines.items[first].text == guard)
        array_push(&reader->lines,
                   (Line){ "#endif", .origin = array_last(&reader->lines)->origin });
}

// Takes the text.
static bool add_file(Reader *reader, const char *path, char *text, const Inclusion *parent)
{
    keep(reader, text);
    reader->bytes_read += strlen(text) + 256; // so that a tree of empty files has an end too
    if (reader->bytes_read > GLSL_MAX_BYTES)
        return fail("%s takes the shader past the limit of %d MiB", path, GLSL_MAX_BYTES >> 20);
    g_autofree char *canonical = g_canonicalize_filename(path, nullptr);
    Inclusion inclusion = { parent, hash_text(0, canonical), parent ? parent->depth + 1 : 0 };
    for (; parent; parent = parent->parent) {
        if (parent->id == inclusion.id) // glslViewer lets a file include itself without guards
            return true;
    }
    add_lines(reader, path, text, (void *)keep(reader, g_memdup2(&inclusion, sizeof inclusion)));
    return true;
}

static bool add_include(Reader *reader, Line line)
{
    if (line.inclusion->depth >= GLSL_MAX_INCLUDE_DEPTH)
        return fail("%s:%d: includes are nested deeper than the limit of %d", line.origin.path,
                    line.origin.line, GLSL_MAX_INCLUDE_DEPTH);
    const char *end = nullptr, *quote = find_quoted(line.directive, &end);
    if (quote) {
        g_autofree char *name = g_strndup(quote + 1, (size_t)(end - quote - 1));
        g_autofree char *folder = g_path_get_dirname(line.origin.path);
        g_autofree char *path =
            path_from(folder, name + (g_str_has_prefix(name, "file://") ? 7 : 0));
        char *text = input_read_text(reader->files, path, GLSL_MAX_BYTES);
        if (text) {
            bool ok = add_file(reader, path, text, line.inclusion);
            array_push(&reader->lines, (Line){ end + 1, .origin = line.origin });
            return ok;
        }
    }
    // A file that is included before it may yet put this line in a dead branch.
    char *complaint =
        g_strconcat("#error ", quote ? error_last()->message : "#include needs a path", nullptr);
    array_push(&reader->lines, (Line){ keep(reader, g_strdelimit(complaint, "\n\\*", '?')),
                                       .origin = line.origin });
    return true;
}

// Returns how many there were, or -1 on failure.
static int add_reached_includes(Reader *reader)
{
    Lines old = reader->lines;
    reader->lines = (Lines){};
    int count = 0;
    for (size_t i = 0; i < old.count && count >= 0; i++) {
        if (old.items[i].is_reached && starts_with_word(old.items[i].directive, "include"))
            count = add_include(reader, old.items[i]) ? count + 1 : -1;
        else
            array_push(&reader->lines, old.items[i]);
    }
    array_free(&old);
    return count;
}

static void write_input(const Lines *lines, GString *input, Origins *origins)
{
    g_string_truncate(input, 0);
    origins->count = 0;
    array_each (line, lines) {
        const char *rest = line->directive ? line->directive : line->text, *quote = nullptr,
                   *end = nullptr;
        if (line->directive) {
            g_string_append_printf(input, MARKER "%zu ", origins->count);
            quote = find_quoted(rest, &end);
        }
        if (quote) {
            glsl_add_input(input, rest, (size_t)(quote - rest));
            rest = end + 1;
        }
        glsl_add_input(input, rest, strlen(rest));
        g_string_append_c(input, '\n');
        array_push(origins, line->origin);
    }
    g_string_append_c(input, '\n'); // in case the last line ends in a backslash
}

static void add_directive(GlslText *text, const Line *line, const char *words)
{
    const char *end = nullptr, *quote = find_quoted(line->directive, &end);
    g_autofree char *quoted = quote ? g_strndup(quote + 1, (size_t)(end - quote - 1)) : nullptr;
    g_autofree char *stripped = g_strstrip(g_strdup(words));
    array_push(&text->directives,
               (GlslDirective){ g_intern_string(stripped), g_intern_string(quoted), line->origin });
}

static void read_output(Reader *reader, char *output)
{
    GlslText *text = reader->text;
    text->tokens.count = text->directives.count = 0;
    size_t number = 1;
    for (char *at; (at = strsep(&output, "\n")); number++) {
        if (g_str_has_prefix(at, "#line ")) {
            number = strtoul(at + strlen("#line "), nullptr, 10) - 1;
            continue;
        }
        char *marker = strstr(at, MARKER), *words = nullptr;
        size_t index = marker ? strtoul(marker + strlen(MARKER), &words, 10) : SIZE_MAX;
        if (index < reader->lines.count && reader->lines.items[index].directive) {
            reader->lines.items[index].is_reached = true;
            add_directive(text, &reader->lines.items[index], words);
            *marker = '\0';
        }
        const Line *line = &reader->lines.items[MIN(number - 1, reader->lines.count - 1)];
        tokens_add_line(&text->tokens, at, line->origin);
        const char *comment = strstr(at, "sampler2D") ? strstr(line->text, "//") : nullptr;
        if (comment)
            g_hash_table_insert(text->comments,
                                g_strdup_printf("%s:%d", line->origin.path, line->origin.line),
                                g_strstrip(g_strdup(comment + 2)));
    }
}

static bool preprocess(Reader *reader, const char *path)
{
    enum { MAX_ROUNDS = 4 * GLSL_MAX_INCLUDE_DEPTH };
    g_autoptr(GString) input = g_string_new(""), output = g_string_new(""), log = g_string_new("");
    Origins origins = {};
    int includes = 1;
    for (int round = 0; includes > 0 && round < MAX_ROUNDS; round++) {
        write_input(&reader->lines, input, &origins);
        includes = -1;
        if (glsl_preprocess(input, output, log) || fail_within("%s", path)) {
            read_output(reader, output->str);
            includes = add_reached_includes(reader);
        }
    }
    if (includes > 0)
        fail("%s: more than %d #includes each wait on the one before", path, MAX_ROUNDS);
    bool ok = includes == 0 && (log->len == 0 || glsl_fail_with_log(path, log->str, &origins, 1));
    array_free(&origins);
    return ok;
}

bool glsl_text_read(GlslText *text, InputFiles *files, const GlslSource *sources, const char *macro)
{
    // What browsers, Shadertoy and glslViewer define.
    static const char *const MACROS[] = {
        "__VERSION__ 300",  "GL_ES 1",          "GL_FRAGMENT_PRECISION_HIGH 1",
        "HW_PERFORMANCE 1", "PLATFORM_LINUX 1", "GL_OES_standard_derivatives 1",
    };
    *text =
        (GlslText){ .comments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    Reader reader = { files, text, .memory = memory };
    const GlslSource *last = sources;
    while (last[1].path)
        last++;
    for (size_t i = 0; i < G_N_ELEMENTS(MACROS) + (macro != nullptr); i++) {
        char *line = g_strconcat("#define ", i < G_N_ELEMENTS(MACROS) ? MACROS[i] : macro, nullptr);
        array_push(&reader.lines,
                   (Line){ keep(&reader, line), .origin = { g_intern_string(last->path), 1 } });
    }
    bool ok = true;
    for (const GlslSource *source = sources; ok && source->path; source++) {
        char *copy = source->text ? text_from_bytes(source->text, strlen(source->text))
                                  : input_read_text(files, source->path, GLSL_MAX_BYTES);
        ok = copy && add_file(&reader, source->path, copy, nullptr);
    }
    ok = ok && preprocess(&reader, last->path);
    array_free(&reader.lines);
    return ok;
}

void glsl_text_free(GlslText *text)
{
    array_free(&text->tokens);
    array_free(&text->directives);
    g_hash_table_destroy(text->comments);
}
