#include "cli/watch.h"

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/protect.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

// Files are polled by name. Unlike inotify, that needs no care for editors that save by renaming,
// and it works on shared folders and in containers.
enum { POLL_MILLISECONDS = 100 };

typedef struct {
    uint64_t version; // as it was just before it was read
    char path[PATH_MAX];
} Watched;

typedef ARRAY(Watched) WatchList;

static int news = -1; // the child's end of a pipe

static void announce(const char *path)
{
    Watched file = { .version = file_version(path) };
    g_strlcpy(file.path, path, sizeof file.path);
    fd_write(news, &file, sizeof file);
}

static bool has_changed(const WatchList *files)
{
    array_each (file, files) {
        if (file_version(file->path) != file->version)
            return true;
    }
    return false;
}

// Returns when a file has changed, or false when the child has ended without having read any.
static bool follow(pid_t child, int reader, GeneralOptions general, bool *has_rendered)
{
    WatchList files = {};
    struct pollfd pipe = { reader, POLLIN, 0 };
    while (!has_changed(&files) && (pipe.fd >= 0 || files.count > 0)) {
        Watched file;
        if (poll(&pipe, 1, POLL_MILLISECONDS) <= 0)
            continue;
        if (fd_read(reader, &file, sizeof file)) {
            array_push(&files, file);
            continue;
        }
        pipe.fd = -1;
        *has_rendered |= process_wait(child) == 0;
        if (!general.quiet && files.count > 0)
            fputs("Watching for changes; Ctrl-C stops.\n", stderr);
    }
    if (pipe.fd >= 0)
        process_stop(child, SIGTERM);
    bool has_files = files.count > 0;
    array_free(&files);
    return has_files;
}

int watch(int (*render)(GeneralOptions general, bool has_rendered), GeneralOptions general)
{
    for (bool has_rendered = false;;) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) {
            fail_errno("cannot make a pipe");
            return STATUS_TROUBLE;
        }
        pid_t child = process_fork();
        if (child < 0)
            return STATUS_TROUBLE;
        if (child == 0) {
            news = ends[1];
            protect_begin(announce);
            int status = render(general, has_rendered);
            fflush(stdout);
            _exit(status == STATUS_TROUBLE ? error_report() : status);
        }
        close(ends[1]);
        bool has_files = follow(child, ends[0], general, &has_rendered);
        close(ends[0]);
        if (!has_files) {
            fail(
                "--watch has no file to watch; `flipbook new FILE.c --from SCENE` copies a built-in scene");
            return STATUS_TROUBLE;
        }
        // Lets the editor finish writing, and the last run's workers let go of the folder.
        g_usleep(POLL_MILLISECONDS * 1000UL);
    }
}
