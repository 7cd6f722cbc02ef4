#include "scene/dependencies.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/protect.h"
#include "resource/files.h"

#include <unistd.h>

enum { SOURCE_LIMIT = 256 << 20 };

// The list has a line for each file: one of these, and its path as C would escape it.
enum { OF_USER = 'u', OF_SYSTEM = 's', EMBEDDED = 'e' };

#define RULE_TARGET "flipbook-scene"
const char *const DEPENDENCY_FLAGS[] = {
    "-E", "-w", "-MMD", "-MF", "-", "-MT", RULE_TARGET, nullptr
};

typedef struct {
    const char *left_out; // a folder
    GHashTable *seen;     // paths as they are spelled, since a link in one may change
    GHashTable *headers;  // their real paths, since a rule spells them in its own way
    GString *lines;
} FileList;

static void list_file(const FileList *list, char kind, const char *path)
{
    if (g_str_has_prefix(path, list->left_out) || !g_hash_table_add(list->seen, g_strdup(path)))
        return;
    g_autofree char *escaped = g_strescape(path, nullptr);
    g_string_append_printf(list->lines, "%c%s\n", kind, escaped);
}

static GMatchInfo *search(const char *pattern, const char *text, size_t size)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, nullptr);
    GMatchInfo *match = nullptr;
    g_regex_match_full(regex, size ? text : "", (gssize)size, 0, 0, &match, nullptr);
    return match;
}

// `# 1 "path" 1` marks the start of a header, and a further 3 one of the system's.
static void list_included(const FileList *list, const char *output, size_t size)
{
    g_autoptr(GMatchInfo) match = search("^# 1 \"([^<].*)\" 1( 3)?[ 4]*$", output, size);
    for (; g_match_info_matches(match); g_match_info_next(match, nullptr)) {
        g_autofree char *escaped = g_match_info_fetch(match, 1), *path = g_strcompress(escaped),
                        *flag = g_match_info_fetch(match, 2);
        list_file(list, flag && *flag ? OF_SYSTEM : OF_USER, path);
        g_hash_table_add(list->headers, realpath(path, nullptr) ?: g_strdup(path));
    }
}

// #embed leaves no mark, so its files are those that only a rule names. A rule starts with its
// source.
static void list_embedded(const FileList *list, const char *output, size_t size)
{
    g_autoptr(GRegex) escape = g_regex_new("\\\\([ \t#])|\\$(\\$)", G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) rule = search("^" RULE_TARGET ":((?:.*\\\\\n)*.*)", output, size);
    for (; g_match_info_matches(rule); g_match_info_next(rule, nullptr)) {
        g_autofree char *names = g_match_info_fetch(rule, 1);
        g_autoptr(GMatchInfo) name = search("(?:\\\\.|[^ \t\n\\\\])+", names, strlen(names));
        while (g_match_info_matches(name) && g_match_info_next(name, nullptr)) {
            g_autofree char *escaped = g_match_info_fetch(name, 0),
                            *path = g_regex_replace(escape, escaped, -1, 0, "\\1\\2", 0, nullptr);
            // There is none where clang has garbled a backslash in a header's name.
            g_autofree char *real = realpath(path, nullptr);
            if (real && !g_hash_table_contains(list->headers, real))
                list_file(list, EMBEDDED, path);
        }
    }
}

char *dependencies_list_headers(const char *output, size_t size, const char *folder)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_autoptr(GHashTable) headers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    FileList list = { folder, seen, headers, g_string_new("") };
    list_included(&list, output, size);
    list_embedded(&list, output, size);
    return g_string_free(list.lines, false);
}

// pkg-config names these with a plain -I or -L.
static bool is_in_system_folder(const char *path)
{
    static const char *const FOLDERS[] = { "/usr/include/", "/usr/lib/", "/usr/lib64/", "/lib/",
                                           "/lib64/" };
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        if (g_str_has_prefix(path, FOLDERS[i]))
            return true;
    }
    return false;
}

// Canonical, and each ends in a slash.
static GPtrArray *search_folders(const char *scene, const CompilerFlags *flags)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_path_get_dirname(scene));
    for (guint i = 0; i < flags->files->len; i++) {
        if (path_has_extension(flags->files->pdata[i], ".c"))
            g_ptr_array_add(folders, g_path_get_dirname(flags->files->pdata[i]));
    }
    for (guint i = 0; i < flags->include_folders->len; i++)
        g_ptr_array_add(folders, g_strdup(flags->include_folders->pdata[i]));
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *given = folders->pdata[i], *full = g_canonicalize_filename(given, nullptr);
        folders->pdata[i] = g_build_filename(full, "/", nullptr);
    }
    return folders;
}

typedef struct {
    Fingerprint *fingerprint;
    GPtrArray *folders;
    // The same file may be reached by two spellings, which compilers report differently.
    GHashTable *contents_seen;
} Hasher;

// A new file of the same name, in another of the folders, might now be found in its place.
static void add_namesakes(const Hasher *hasher, const char *header)
{
    g_autofree char *full = g_canonicalize_filename(header, nullptr);
    const GPtrArray *folders = hasher->folders;
    for (guint home = 0; folders->len > 1 && home < folders->len; home++) {
        if (!g_str_has_prefix(full, folders->pdata[home]))
            continue;
        for (guint i = 0; i < folders->len; i++) {
            g_autofree char *namesake =
                g_strconcat(folders->pdata[i], full + strlen(folders->pdata[home]), nullptr);
            hasher->fingerprint->build =
                hash_number(hasher->fingerprint->build, access(namesake, F_OK) == 0);
        }
    }
}

static bool add_file(const Hasher *hasher, const char *path, bool is_text, bool is_system)
{
    Fingerprint *fingerprint = hasher->fingerprint;
    fingerprint->build = hash_text(fingerprint->build, path);
    if (is_system) {
        fingerprint->build = hash_number(fingerprint->build, file_version(path));
        return true;
    }
    InputFiles file = {};
    g_autofree char *text = is_text ? input_read_text(&file, path, SOURCE_LIMIT) : nullptr;
    if (is_text ? !text : !input_add_file(&file, path))
        return false;
    fingerprint->build = hash_number(fingerprint->build, file.hash);
    if (g_hash_table_add(hasher->contents_seen, g_memdup2(&file.hash, sizeof file.hash)))
        fingerprint->source = hash_number(fingerprint->source, file.hash);
    return true;
}

bool dependencies_fingerprint(const char *scene, const CompilerFlags *flags, const char *headers,
                              Fingerprint *fingerprint)
{
    *fingerprint = (Fingerprint){ flags->picture_hash, flags->whole_hash };
    g_autoptr(GPtrArray) folders = search_folders(scene, flags);
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
    Hasher hasher = { fingerprint, folders, seen };
    bool ok = add_file(&hasher, scene, true, false);
    for (guint i = 0; ok && i < flags->files->len; i++) {
        const char *path = flags->files->pdata[i];
        ok = add_file(&hasher, path, path_has_extension(path, ".c"), is_in_system_folder(path));
    }
    g_auto(GStrv) lines = g_strsplit(headers, "\n", -1);
    for (char **line = lines; ok && *line && **line; line++) {
        g_autofree char *path = g_strcompress(*line + 1);
        bool is_system = **line == OF_SYSTEM || is_in_system_folder(path);
        ok = add_file(&hasher, path, **line != EMBEDDED, is_system);
        if (!is_system)
            add_namesakes(&hasher, path);
    }
    return ok;
}

void dependencies_expect_headers(const char *scene, const CompilerFlags *flags)
{
    g_autoptr(GPtrArray) folders = search_folders(scene, flags);
    for (guint i = 0; i < folders->len; i++)
        protect_input(folders->pdata[i]);
}
