#include "scene/compile.h"

#include "base/draft.h"
#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/process.h"
#include "scene/dependencies.h"
#include "scene/guard.h"
#include "scene/libc.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

enum { HEADER_LIST_LIMIT = 16 << 20 };

// The arithmetic must be that of the built-in scenes, so these agree with the Makefile's.
static const char *const OUR_FLAGS[] = {
    "-std=gnu23", "-O2",   "-ffp-contract=off",    "-fno-math-errno",
    "-fPIC",      "-Wall", "-Wno-unused-function", "-Werror=implicit-function-declaration",
    nullptr,
};

#define COMPILER_ADVICE "a C scene needs GCC 16 or clang 22: install one, and name it in CC"

typedef struct {
    const char *path;
    CompilerFlags flags;
    char *cache;   // holds flipbook.h, and what has been built against it
    char *headers; // the list of those that the scene includes
    Fingerprint fingerprint;
} Build;

static char *cache_path(const Build *build, uint64_t key, const char *extension)
{
    g_autofree char *here = g_get_current_dir();
    key = hash_text(hash_text(hash_text(key, LIBC_LINKER_OPTION), here), build->path);
    return g_strdup_printf("%s/%016" G_GINT64_MODIFIER "x%s", build->cache, key, extension);
}

static bool fill_cache(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "flipbook.h", nullptr);
    const char *header = embedded_text("flipbook.h");
    return g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0 &&
           (access(path, R_OK) == 0 || file_replace(path, header, strlen(header)));
}

// Runs the compiler on the scene. What it prints for us, if anything, goes to `output`.
static bool run_compiler(const Build *build, const char *const *arguments, int output)
{
    g_autofree char *source =
        path_from(g_ascii_isalnum(*build->path) ? nullptr : "./", build->path);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)build->flags.program);
    g_strv_builder_addv(words, (const char **)OUR_FLAGS);
    g_strv_builder_add_many(words, "-I", build->cache, "-x", "c", source, nullptr);
    if (build->flags.has_operands) // with none, clang warns of this
        g_strv_builder_add_many(words, "-x", "none", nullptr);
    g_strv_builder_addv(words, (const char **)build->flags.flags);
    g_strv_builder_addv(words, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(words);

    g_setenv("SOURCE_DATE_EPOCH", G_STRINGIFY(LIBC_START_DATE), true); // for __DATE__ and __TIME__
    int log = memory_file_open();
    pid_t compiler = process_start((const char *const *)argv, (int[]){ -1, output, log }, 3);
    bool ok = compiler >= 0 && process_wait(compiler) == 0;
    if (compiler < 0) {
        fail_advice(COMPILER_ADVICE);
    } else if (!ok) {
        fail("%s does not compile", build->path);
        fail_attach_process_log(log);
        if (strstr(error_last()->log, "-std=gnu23"))
            fail_advice(COMPILER_ADVICE);
    } else if (output < 0) { // warnings, which the other run would only repeat
        error_last()->log[0] = '\0';
        fail_attach_process_log(log);
        error_report_log();
    }
    close(log);
    return ok;
}

static bool take_fingerprint(const Build *build, Fingerprint *fingerprint)
{
    return dependencies_fingerprint(build->path, &build->flags,
                                    build->headers ? build->headers : "", fingerprint);
}

static bool find_headers(Build *build)
{
    int output = memory_file_open();
    bool ok = run_compiler(build, DEPENDENCY_FLAGS, output);
    g_autoptr(GMappedFile) text = g_mapped_file_new_from_fd(output, false, nullptr);
    close(output);
    if (!text)
        die("out of memory");
    // Even after an error, --watch needs the headers that were reached.
    build->headers = dependencies_list_headers(g_mapped_file_get_contents(text),
                                               g_mapped_file_get_length(text), build->cache);
    if (!ok)
        dependencies_expect_headers(build->path, &build->flags);
    return take_fingerprint(build, &build->fingerprint) && ok;
}

static bool compile(const Build *build, const char *library)
{
    g_autofree char *unfinished = g_strdup_printf("%s.%08x", library, g_random_int());
    // Without -Bsymbolic, a scene's own `step` would be taken for the C library's.
    const char *arguments[] = { "-shared", "-Wl,-Bsymbolic", LIBC_LINKER_OPTION, "-o", unfinished,
                                "-lm",     nullptr };
    Fingerprint after;
    bool ok = run_compiler(build, arguments, -1) && take_fingerprint(build, &after) &&
              (after.build == build->fingerprint.build ||
               fail("%s changed while it was being compiled", build->path)) &&
              (rename(unfinished, library) == 0 || fail_errno("cannot write %s", library));
    unlink(unfinished);
    return ok;
}

// Returns the path of a library that is up to date.
static char *update(Build *build)
{
    g_autofree char *list_path = cache_path(build, build->flags.whole_hash, ".headers");
    build->headers = file_read_text(list_path, HEADER_LIST_LIMIT);
    if (build->headers && take_fingerprint(build, &build->fingerprint)) {
        g_autofree char *cached = cache_path(build, build->fingerprint.build, ".so");
        if (access(cached, R_OK) == 0)
            return g_steal_pointer(&cached);
    }
    g_clear_pointer(&build->headers, g_free);
    // The first of these reports a scene that cannot be read better than the compiler would.
    if (!take_fingerprint(build, &build->fingerprint) || !find_headers(build) ||
        !file_replace(list_path, build->headers, strlen(build->headers)))
        return nullptr;
    g_autofree char *library = cache_path(build, build->fingerprint.build, ".so");
    return compile(build, library) ? g_steal_pointer(&library) : nullptr;
}

static bool load(const Build *build, const char *library, SceneMemory *memory)
{
    guard_begin(build->path, nullptr);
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
        build.cache = g_dir_make_tmp("flipbook-XXXXXX", nullptr);
    }
    bool ok = (build.cache && fill_cache(build.cache)) ||
              fail("neither the cache nor the temporary folder can be written; set TMPDIR");
    g_autofree char *library = ok && compiler_flags_read(&build.flags) ? update(&build) : nullptr;
    ok = library && load(&build, library, memory);
    if (is_temporary && build.cache)
        folder_remove(build.cache);
    *source_hash = build.fingerprint.source;
    compiler_flags_free(&build.flags);
    g_free(build.headers);
    g_free(build.cache);
    return ok;
}
