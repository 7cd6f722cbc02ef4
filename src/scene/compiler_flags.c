#include "scene/compiler_flags.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/protect.h"
#include "compiler.h"

enum { RESPONSE_FILE_LIMIT = 1 << 20, MAX_RESPONSE_FILES = 64 };

typedef enum {
    DECIDES_PICTURE,
    HARMLESS,
    INCLUDE_FOLDER,
    LIBRARY_FOLDER,
    LIBRARY,
    LINKER_WORDS
} Role;

typedef struct {
    const char *start;
    Role role;
    bool has_value; // which is the next word, if the flag stands alone
} KnownFlag;

// The first that matches counts. A flag that is not here may decide the picture.
// clang-format off
static const KnownFlag KNOWN_FLAGS[] = {
    { "-D", DECIDES_PICTURE, true }, { "-U", DECIDES_PICTURE, true },
    { "-Wp,", DECIDES_PICTURE, false }, { "-Ofast", DECIDES_PICTURE, false },
    { "-I", INCLUDE_FOLDER, true }, { "-iquote", INCLUDE_FOLDER, true },
    { "--embed-dir=", INCLUDE_FOLDER, false },
    { "-L", LIBRARY_FOLDER, true }, { "-l", LIBRARY, true },
    { "-Wl,", LINKER_WORDS, false }, { "-Xlinker", LINKER_WORDS, true },
    // The preprocessor tells of the files that these bring in.
    { "-include", HARMLESS, true }, { "-imacros", HARMLESS, true },
    { "-isystem", HARMLESS, true }, { "-idirafter", HARMLESS, true },
    { "-isysroot", HARMLESS, true }, { "--sysroot", HARMLESS, true },
    { "-B", HARMLESS, true }, { "-x", HARMLESS, true },
    { "-W", HARMLESS, false }, { "-w", HARMLESS, false }, { "-pedantic", HARMLESS, false },
    { "-O", HARMLESS, false }, { "-g", HARMLESS, false }, { "-pipe", HARMLESS, false },
    { "-march=", HARMLESS, false }, { "-mtune=", HARMLESS, false }, { "-mcpu=", HARMLESS, false },
    { "-fdiagnostics-", HARMLESS, false }, { "-fstack-", HARMLESS, false },
    { "-fdebug-prefix-map=", HARMLESS, false }, { "-ffile-prefix-map=", HARMLESS, false },
    { "-fmacro-prefix-map=", HARMLESS, false },
    { "-", DECIDES_PICTURE, false },
};
// clang-format on

typedef struct {
    CompilerFlags *flags;
    GPtrArray *library_folders, *libraries;
} FlagReader;

static bool split_words(const char *text, const char *source, GStrv *words)
{
    g_autoptr(GError) error = nullptr;
    if (g_shell_parse_argv(text, nullptr, words, &error))
        return true;
    *words = g_new0(char *, 1);
    return error->code == G_SHELL_ERROR_EMPTY_STRING ||
           fail("%s has a quotation mark that is not closed", source);
}

// Puts the words of each @FILE in its place, as the compiler would.
static bool expand_response_files(GStrv *words)
{
    int expanded = 0;
    for (guint i = 0; (*words)[i];) {
        const char *path = (*words)[i] + 1;
        if (*(*words)[i] != '@') {
            i++;
            continue;
        }
        if (++expanded > MAX_RESPONSE_FILES)
            return fail("CFLAGS names more than the limit of %d @files", MAX_RESPONSE_FILES);
        protect_input(path);
        g_autofree char *text = file_read_text(path, RESPONSE_FILE_LIMIT);
        g_auto(GStrv) inner = nullptr;
        if (!text || !split_words(text, path, &inner))
            return false;
        g_autoptr(GStrvBuilder) all = g_strv_builder_new();
        for (guint before = 0; before < i; before++)
            g_strv_builder_add(all, (*words)[before]);
        g_strv_builder_addv(all, (const char **)inner);
        g_strv_builder_addv(all, (const char **)*words + i + 1);
        g_strfreev(*words);
        *words = g_strv_builder_end(all);
    }
    return true;
}

static void add_if_file(GPtrArray *files, const char *path)
{
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(files, g_strdup(path));
}

static void take_flag(const FlagReader *reader, const KnownFlag *flag, const char *value)
{
    CompilerFlags *flags = reader->flags;
    if (flag->role == DECIDES_PICTURE) {
        flags->picture_hash = hash_text(hash_text(flags->picture_hash, flag->start), value);
    } else if (flag->role == LINKER_WORDS) {
        g_auto(GStrv) words = g_strsplit(value, ",", -1);
        for (char **word = words; *word; word++)
            add_if_file(flags->files, *word);
    } else if (flag->role != HARMLESS) {
        GPtrArray *list = flag->role == INCLUDE_FOLDER   ? flags->include_folders
                          : flag->role == LIBRARY_FOLDER ? reader->library_folders
                                                         : reader->libraries;
        g_ptr_array_add(list, g_strdup(value));
    }
}

// The bare words of $CFLAGS are files; those of $CC are programs.
static void take_words(const FlagReader *reader, GStrv words, bool may_name_files)
{
    for (char **word = words; *word; word++) {
        if (**word != '-') {
            if (may_name_files) {
                reader->flags->has_operands = true;
                add_if_file(reader->flags->files, *word);
            }
            continue;
        }
        const KnownFlag *flag = KNOWN_FLAGS;
        while (!g_str_has_prefix(*word, flag->start))
            flag++;
        const char *value = *word + strlen(flag->start);
        take_flag(reader, flag, flag->has_value && !*value && word[1] ? *++word : value);
    }
    for (char **word = words; *word; word++)
        reader->flags->whole_hash = hash_text(reader->flags->whole_hash, *word);
}

// `folders` may be nullptr.
static void take_search_path(CompilerFlags *flags, const char *variable, GPtrArray *folders)
{
    const char *path = g_getenv(variable);
    flags->whole_hash = hash_text(flags->whole_hash, path ? path : "");
    g_auto(GStrv) parts = g_strsplit(path ? path : "", ":", -1);
    for (char **part = parts; folders && *part; part++)
        g_ptr_array_add(folders, g_strdup(**part ? *part : "."));
}

// Those that the linker will find in the user's folders; the rest are the system's.
static void find_libraries(const FlagReader *reader)
{
    GPtrArray *files = reader->flags->files;
    for (guint i = 0; i < reader->libraries->len; i++) {
        const char *name = reader->libraries->pdata[i];
        guint before = files->len;
        for (guint j = 0; j < reader->library_folders->len && files->len == before; j++) {
            const char *folder = reader->library_folders->pdata[j];
            g_autofree char *exact = g_strconcat(folder, "/", name + 1, nullptr),
                            *shared = g_strconcat(folder, "/lib", name, ".so", nullptr),
                            *archive = g_strconcat(folder, "/lib", name, ".a", nullptr);
            add_if_file(files, *name == ':' ? exact : shared);
            add_if_file(files, archive);
        }
    }
}

bool compiler_flags_read(CompilerFlags *flags)
{
    const char *program = g_getenv("CC"), *words = g_getenv("CFLAGS");
    *flags = (CompilerFlags){ .include_folders = g_ptr_array_new_with_free_func(g_free),
                              .files = g_ptr_array_new_with_free_func(g_free) };
    if (!split_words(program && program[strspn(program, " \t")] ? program : DEFAULT_COMPILER, "CC",
                     &flags->program) ||
        !split_words(words ? words : "", "CFLAGS", &flags->flags) ||
        !expand_response_files(&flags->flags))
        return false;
    g_autoptr(GPtrArray) library_folders = g_ptr_array_new_with_free_func(g_free),
                         libraries = g_ptr_array_new_with_free_func(g_free);
    FlagReader reader = { flags, library_folders, libraries };
    take_words(&reader, flags->program, false);
    take_words(&reader, flags->flags, true);
    take_search_path(flags, "CPATH", flags->include_folders);
    take_search_path(flags, "C_INCLUDE_PATH", nullptr);
    take_search_path(flags, "LIBRARY_PATH", library_folders);
    find_libraries(&reader);
    return true;
}

void compiler_flags_free(CompilerFlags *flags)
{
    g_strfreev(flags->program);
    g_strfreev(flags->flags);
    g_clear_pointer(&flags->include_folders, g_ptr_array_unref);
    g_clear_pointer(&flags->files, g_ptr_array_unref);
}
