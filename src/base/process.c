#include "base/process.h"

#include "base/cleanup.h"
#include "base/error.h"
#include "base/protect.h"

#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static void leave_on_signal(int signal_number)
{
    cleanup_run();
    raise(signal_number);
}

static const struct sigaction LEAVE = { .sa_handler = leave_on_signal, .sa_flags = SA_RESETHAND };

// GLib's only fatal error, as we use it, is a failed allocation.
static void die_for_glib(const char *, GLogLevelFlags, const char *message, void *)
{
    const char *cause = strstr(message, "failed to allocate");
    die("out of memory: %s", cause ? cause : message);
}

// Faulting memory in by small pages takes a fifth of a still's time, much of it in Mesa. glibc can
// ask for huge ones, but reads that setting only as a program starts.
void process_ask_for_huge_pages(char **argv)
{
    const char *tunables = g_getenv("GLIBC_TUNABLES") ?: "";
    if (strstr(tunables, "glibc.malloc.hugetlb") || getauxval(AT_SECURE))
        return;
    g_autofree char *wanted =
        g_strconcat(tunables, *tunables ? ":" : "", "glibc.malloc.hugetlb=1", nullptr);
    g_setenv("GLIBC_TUNABLES", wanted, true);
    execv((const char *)getauxval(AT_EXECFN), argv); // NOLINT(performance-no-int-to-ptr)
}

void process_init()
{
    // With a standard stream closed, the next file that we opened would take its place.
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
    }
    static const int STOPS[] = { SIGINT, SIGTERM, SIGHUP };
    for (size_t i = 0; i < G_N_ELEMENTS(STOPS); i++) {
        struct sigaction before;
        if (sigaction(STOPS[i], nullptr, &before) == 0 &&
            before.sa_handler != SIG_IGN) // as under nohup
            sigaction(STOPS[i], &LEAVE, nullptr);
    }
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION,
                      die_for_glib, nullptr);
    protect_begin(nullptr);

    // Each frame frees and takes the same large blocks. Keeping them saves faulting them in again.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

static void end_with_parent(pid_t parent, int signal_number)
{
    prctl(PR_SET_PDEATHSIG, signal_number);
    if (getppid() != parent)
        _exit(STATUS_TROUBLE);
}

pid_t process_fork()
{
    // Blocked until the child has its own way with SIGTERM, which may be ignored here.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    fflush(nullptr);
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        sigaction(SIGTERM, &LEAVE, nullptr);
        sigdelset(&before, SIGTERM);
        end_with_parent(parent, SIGTERM);
    } else if (child < 0) {
        fail_errno("cannot start a process");
    }
    sigprocmask(SIG_SETMASK, &before, nullptr);
    return child;
}

void *process_share(size_t size)
{
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) // NOLINT(performance-no-int-to-ptr)
        die("out of memory");
    return memory;
}

void process_unshare(void *memory, size_t size)
{
    munmap(memory, size);
}

static void prepare_child(void *parent)
{
    // ffmpeg would take SIGTERM as a request to finish its work.
    end_with_parent(*(pid_t *)parent, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
}

pid_t process_start(const char *const *argv, const int *fds, int fd_count)
{
    int sources[PROCESS_MAX_FDS], targets[PROCESS_MAX_FDS];
    size_t count = 0;
    for (int i = STDERR_FILENO + 1; i < fd_count; i++) {
        sources[count] = fds[i];
        targets[count] = i;
        count += fds[i] >= 0;
    }
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        (fds[1] < 0 ? G_SPAWN_STDOUT_TO_DEV_NULL : 0) |
                        (fds[2] < 0 ? G_SPAWN_STDERR_TO_DEV_NULL : 0);
    g_autoptr(GError) error = nullptr;
    pid_t parent = getpid(), child = -1;
    if (g_spawn_async_with_pipes_and_fds(nullptr, argv, nullptr, flags, prepare_child, &parent,
                                         fds[0], fds[1], fds[2], sources, targets, count, &child,
                                         nullptr, nullptr, nullptr, &error))
        return child;
    if (error->code == G_SPAWN_ERROR_NOENT)
        fail("cannot find the program %s", argv[0]);
    else
        fail("%s", error->message);
    return -1;
}

int process_wait(pid_t child)
{
    int status = 0;
    return TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child ? status : -1;
}

void process_stop(pid_t child, int signal_number)
{
    kill(child, signal_number);
    kill(child, SIGCONT);
    process_wait(child);
}

bool fail_process(const char *who, int wait_status)
{
    if (!WIFSIGNALED(wait_status))
        return fail("%s exited with status %d", who, WEXITSTATUS(wait_status));
    int number = WTERMSIG(wait_status);
    return fail("%s was ended by signal %d (%s)%s", who, number, strsignal(number),
                number == SIGKILL ? ", perhaps for lack of memory" : "");
}

bool fail_attach_process_log(int log)
{
    char text[sizeof error_last()->log] = "";
    return pread(log, text, sizeof text - 1, 0) > 0 && fail_attach_log(text);
}

double process_clock()
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
