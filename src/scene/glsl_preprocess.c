#include "scene/glsl_preprocess.h"

#include "base/error.h"
#include "base/file.h"
#include "base/library.h"
#include "base/process.h"

#include <mcpp_lib.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define MCPP_FUNCTIONS(X) X(mcpp_lib_main)
LAZY_LIBRARY(mcpp, MCPP_FUNCTIONS);

enum { STREAMS = 3, MAX_SECONDS = 10 };

static bool is_sign(char c)
{
    return c == '+' || c == '-';
}

// mcpp would let a sign in a macro run into one in its argument, and make -x with x = -a into --a.
static bool needs_space_before(const char *text, size_t i)
{
    if (i == 0 || !is_sign(text[i]))
        return i > 0 && is_sign(text[i - 1]) && (g_ascii_isalpha(text[i]) || text[i] == '_');
    bool is_exponent = i > 1 && g_ascii_tolower(text[i - 1]) == 'e' &&
                       (g_ascii_isdigit(text[i - 2]) || text[i - 2] == '.') &&
                       g_ascii_isdigit(text[i + 1]);
    return !is_exponent && (g_ascii_isalnum(text[i - 1]) || text[i - 1] == '_');
}

// GLSL has no quotes and only ASCII, but its comments and dead branches may hold anything. Web
// pages leave no-break spaces.
void glsl_add_input(GString *input, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (needs_space_before(text, i))
            g_string_append_c(input, ' ');
        if (g_ascii_isprint(text[i])) {
            g_string_append_c(input, text[i] == '"' || text[i] == '\'' ? '`' : text[i]);
            continue;
        }
        gunichar character = g_utf8_get_char_validated(text + i, (gssize)(length - i));
        bool is_space = g_unichar_validate(character) && g_unichar_isspace(character);
        g_string_append_c(input, is_space ? ' ' : '`');
        i += is_space ? (size_t)g_unichar_to_utf8(character, nullptr) - 1 : 0;
    }
}

static void set_limit(int resource, rlim_t most)
{
    setrlimit(resource, &(struct rlimit){ most, most });
}

// mcpp keeps its state in globals, and macros can grow without end. So it gets a process of its
// own.
[[noreturn]] static void run_mcpp(const int streams[STREAMS])
{
    static const int FATAL[] = { SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGXFSZ, SIGXCPU };
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL); i++)
        signal(FATAL[i], SIG_DFL);
    for (int i = 0; i < STREAMS; i++)
        dup2(streams[i], i);
    clearenv();
    set_limit(RLIMIT_NOFILE, STREAMS);
    set_limit(RLIMIT_FSIZE, 2 * GLSL_MAX_BYTES);
    setrlimit(RLIMIT_CPU, &(struct rlimit){ MAX_SECONDS, MAX_SECONDS + 1 }); // SIGXCPU comes first
    set_limit(RLIMIT_CORE, 0);
    // C99, with no macros of the system's, no include folders, no warnings and short errors.
    char **argv = g_strsplit("mcpp -V199901L -N -I- -W0 -j", " ", -1);
    mcpp.mcpp_lib_main((int)g_strv_length(argv), argv);
    fflush(nullptr);
    _exit(STATUS_OK);
}

static bool read_stream(int stream, GString *text)
{
    g_string_set_size(text, (size_t)MAX(lseek(stream, 0, SEEK_END), 0));
    return lseek(stream, 0, SEEK_SET) == 0 && fd_read(stream, text->str, text->len);
}

static bool run_on_streams(const int streams[STREAMS], const GString *text, GString *output,
                           GString *log)
{
    if (!fd_write(streams[0], text->str, text->len) || lseek(streams[0], 0, SEEK_SET) != 0)
        return fail_errno("cannot feed the preprocessor");
    pid_t child = process_fork();
    if (child == 0)
        run_mcpp(streams);
    if (child < 0)
        return false;
    int status = process_wait(child);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ)
        return fail("its macros take it past the limit of %d MiB", GLSL_MAX_BYTES >> 20);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return fail("its macros take longer to expand than the limit of %d seconds", MAX_SECONDS);
    if (status != 0)
        return fail_process("the preprocessor", status);
    return (read_stream(streams[1], output) && read_stream(streams[2], log)) ||
           fail_errno("cannot read from the preprocessor");
}

bool glsl_preprocess(const GString *text, GString *output, GString *log)
{
    int streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        streams[i] = memory_file_open();
    bool ok = mcpp_load() && run_on_streams(streams, text, output, log);
    for (int i = 0; i < STREAMS; i++)
        close(streams[i]);
    return ok;
}
