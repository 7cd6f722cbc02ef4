#include "scene/guard.h"

#include "base/error.h"
#include "base/number.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <unistd.h>

static const char *volatile scene_function;
static char *activity_text, *advice_text;
static double limit_seconds;
static NumberText limit_text;
static int real_stdout = -1;

// The process is lost in any case, and die() allocates nothing, so it is safe enough here.
static void on_signal(int number)
{
    const char *function = scene_function;
    if (number == SIGALRM)
        die("%s took longer than the --frame-timeout of %s s", function ? function : "rendering",
            limit_text.text);
    if (function)
        die("the scene crashed in %s (%s)", function, strsignal(number));
    die("the renderer crashed (%s); memory may be short, or the scene may have written outside its "
        "own",
        strsignal(number));
}

static void on_exit_call()
{
    if (scene_function)
        die("the scene called exit() in %s", scene_function);
}

void guard_install(double time_limit)
{
    limit_seconds = time_limit;
    limit_text = number_text(time_limit);
    static char spare_stack[256 << 10]; // the crash may be the stack running out
    sigaltstack(&(stack_t){ .ss_sp = spare_stack, .ss_size = sizeof spare_stack }, nullptr);
    struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESETHAND };
    static const int FATAL[] = { SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGALRM };
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL); i++)
        sigaction(FATAL[i], &action, nullptr);
    atexit(on_exit_call);
}

static void set_clock(double seconds)
{
    if (limit_seconds == 0)
        return;
    struct timeval left = { (time_t)seconds,
                            (suseconds_t)(1e6 * (seconds - (double)(time_t)seconds)) };
    setitimer(ITIMER_REAL, &(struct itimerval){ .it_value = left }, nullptr);
}

void guard_begin(const char *activity, const char *advice)
{
    guard_end();
    activity_text = g_strdup(activity);
    advice_text = g_strdup(advice);
    die_set_context(activity_text, advice_text);
    guard_restart_clock();
}

void guard_restart_clock()
{
    set_clock(limit_seconds);
}

void guard_end()
{
    set_clock(0);
    die_set_context(nullptr, nullptr);
    g_clear_pointer(&activity_text, g_free);
    g_clear_pointer(&advice_text, g_free);
}

void guard_enter_scene(const char *function)
{
    if (real_stdout < 0)
        real_stdout = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    scene_function = function;
}

void guard_leave_scene()
{
    scene_function = nullptr;
    fflush(stdout);
    dup2(real_stdout, STDOUT_FILENO);
}
