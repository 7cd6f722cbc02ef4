#include "scene/compile.h"

#include "base/draft.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/process.h"
#include "base/protect.h"
#include "scene/guard.h"
#include "scene/libc.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

enum { SOURCE_LIMIT = 256 << 20 };

// The arithmetic must be that of the built-in scenes, so these agree with the Makefile's.
#define OUR_FLAGS                                                                                  \
    "-std=gnu11 -O2 -ffp-contract=off -fno-math-errno -fPIC -Wall -Wno-unused-function "           \
    "-Werror=implicit-function-declaration"

typedef struct {
    const char *path;
    char **command; // the compiler and its flags
    char *cache;    // holds flipbook.h; a name there that is made from `slot` belongs to this scene
    uint64_t slot;
    char **headers; // the local ones
} Build;

static char *cache_path(const Build *build, uint64_t key, const char *extension)
{
    return g_strdup_printf("%s/%016" G_GINT64_MODIFIER "x%s", build->cache,
                           hash_number(build->slot, key), extension);
}

static bool read_command(Build *build)
{
    const char *compiler = g_getenv("CC"), *flags = g_getenv("CFLAGS");
    g_autofree char *line =
        g_strjoin(" ", compiler && *compiler ? compiler : "cc", OUR_FLAGS, flags, NULL);
    g_autofree char *here = g_get_current_dir();
    build->slot =
        hash_text(hash_text(hash_text(hash_text(0, LIBC_LINKER_OPTION), line), here), build->path);
    return g_shell_parse_argv(line, NULL, &build->command, NULL) ||
           fail("CC or CFLAGS has a quotation mark that is not closed");
}

static bool fill_cache(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "flipbook.h", NULL);
    const char *header = embedded_text("flipbook.h");
    return g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0 &&
           (access(path, R_OK) == 0 || file_replace(path, header, strlen(header)));
}

// Runs the compiler on the scene. What it prints for us, if anything, goes to `output`.
static bool run_compiler(const Build *build, const char *const *arguments, int output)
{
    g_autofree char *source = path_from(g_ascii_isalnum(*build->path) ? NULL : "./", build->path);
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    g_ptr_array_add(argv, build->command[0]);
    const char *const *parts[] = { (const char *[]){ "-I", build->cache, "-x", "c", source, "-x",
                                                     "none", NULL },
                                   (const char *const *)build->command + 1, arguments };
    for (size_t part = 0; part < G_N_ELEMENTS(parts); part++) {
        for (const char *const *word = parts[part]; *word; word++)
            g_ptr_array_add(argv, (void *)*word);
    }
    g_ptr_array_add(argv, NULL);

    int log = process_log_open();
    pid_t compiler = process_start((const char *const *)argv->pdata, (int[]){ -1, output, log }, 3);
    bool ok = compiler >= 0 && process_wait(compiler) == 0;
    if (compiler < 0) {
        fail_advice("a C scene needs a compiler: install gcc, or set CC");
    } else if (!ok) {
        fail("%s does not compile", build->path);
        fail_attach_process_log(log);
    } else if (output < 0) { // warnings, which the other run would only repeat
        error_last()->log[0] = '\0';
        fail_attach_process_log(log);
        error_report_log();
    }
    close(log);
    return ok;
}

// Takes the file names from a rule as make would read it: "x: scene.c a\ b.h".
static char **parse_rule(const Build *build, const char *rule)
{
    g_autoptr(GStrvBuilder) headers = g_strv_builder_new();
    g_autoptr(GString) name = g_string_new("");
    int words = 0;
    for (const char *at = rule; *at; at++) {
        bool escaped =
            (at[0] == '\\' && at[1] && strchr(" \t#\n", at[1])) || (at[0] == '$' && at[1] == '$');
        at += escaped;
        if (*at != '\n' && (escaped || *at != ' ')) {
            g_string_append_c(name, *at);
        } else if (name->len) {
            if (words++ >= 2 && !g_str_has_prefix(name->str, build->cache))
                g_strv_builder_add(headers, name->str);
            g_string_truncate(name, 0);
        }
    }
    return g_strv_builder_end(headers);
}

static bool read_headers(Build *build, const char *rule_path)
{
    g_autofree char *rule = file_read_text(rule_path, SOURCE_LIMIT);
    g_strfreev(build->headers);
    build->headers = rule ? parse_rule(build, rule) : NULL;
    return rule;
}

static bool hash_file(const char *path, uint64_t *hash)
{
    protect_input(path);
    g_autofree char *text = file_read_text(path, SOURCE_LIMIT);
    *hash = text ? hash_text(*hash, text) : 0;
    return text;
}

static bool hash_sources(const Build *build, uint64_t *hash)
{
    *hash = 0;
    bool ok = hash_file(build->path, hash);
    for (char **header = build->headers; ok && header && *header; header++)
        ok = hash_file(*header, hash);
    return ok;
}

static bool find_headers(Build *build, const char *rule_path)
{
    Draft rule = { 0 };
    bool ok =
        draft_open(&rule, rule_path) &&
        run_compiler(build, (const char *[]){ "-MM", "-MG", "-MT", "x", "-w", NULL }, rule.fd) &&
        draft_publish(&rule) && read_headers(build, rule_path);
    draft_discard(&rule);
    return ok;
}

static bool compile(const Build *build, uint64_t hash, const char *library)
{
    g_autofree char *unfinished = g_strdup_printf("%s.%d", library, (int)getpid());
    // Without -Bsymbolic, a scene's own `step` would be taken for the C library's.
    const char *arguments[] = { "-shared", "-Wl,-Bsymbolic", LIBC_LINKER_OPTION,
                                "-o",      unfinished,       "-lm",
                                NULL };
    uint64_t after = 0;
    bool ok = run_compiler(build, arguments, -1) && hash_sources(build, &after) &&
              (after == hash || fail("%s changed while it was being compiled", build->path)) &&
              (rename(unfinished, library) == 0 || fail_errno("cannot write %s", library));
    unlink(unfinished);
    return ok;
}

// Returns the path of a library that is up to date.
static char *update(Build *build, uint64_t *hash)
{
    g_autofree char *rule_path = cache_path(build, 0, ".d");
    if (read_headers(build, rule_path) && hash_sources(build, hash)) {
        g_autofree char *cached = cache_path(build, *hash, ".so");
        if (access(cached, R_OK) == 0)
            return g_steal_pointer(&cached);
    }
    if (!hash_file(build->path, hash) || !find_headers(build, rule_path))
        return NULL;
    hash_sources(build, hash); // if a header is missing, the compiler says so best
    g_autofree char *library = cache_path(build, *hash, ".so");
    return compile(build, *hash, library) ? g_steal_pointer(&library) : NULL;
}

static bool load(const Build *build, const char *library, SceneMemory *memory)
{
    guard_begin(build->path, NULL);
    guard_enter_scene("a constructor");
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    guard_leave_scene();
    guard_end();
    if (handle)
        return scene_memory_find(memory, library, handle);
    const char *cause = dlerror();
    if (g_str_has_prefix(cause, library))
        cause += strlen(library) + strlen(": ");
    unlink(library);
    return fail("cannot load %s: %s", build->path, cause);
}

bool compile_and_load(const char *path, uint64_t *source_hash, SceneMemory *memory)
{
    Build build = { .path = path };
    build.cache = g_strdup_printf("%s/flipbook/%016" G_GINT64_MODIFIER "x", g_get_user_cache_dir(),
                                  hash_text(0, embedded_text("flipbook.h")));
    bool is_temporary = !fill_cache(build.cache);
    if (is_temporary) {
        g_free(build.cache);
        build.cache = g_dir_make_tmp("flipbook-XXXXXX", NULL);
    }
    bool ok = (build.cache && fill_cache(build.cache)) ||
              fail("neither the cache nor the temporary folder can be written; set TMPDIR");
    g_autofree char *library = ok && read_command(&build) ? update(&build, source_hash) : NULL;
    ok = library && load(&build, library, memory);
    if (is_temporary && build.cache)
        folder_remove(build.cache);
    g_strfreev(build.command);
    g_strfreev(build.headers);
    g_free(build.cache);
    return ok;
}
