#include "base/draft.h"

#include "base/cleanup.h"
#include "base/error.h"
#include "base/file.h"
#include "base/protect.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX ".flipbook-draft-"

// How the names of this machine's drafts start. The writer's process id follows.
static char *local_prefix()
{
    g_autofree char *boot = nullptr;
    g_file_get_contents("/proc/sys/kernel/random/boot_id", &boot, nullptr, nullptr);
    return g_strdup_printf(PREFIX "%08x-", g_str_hash(boot ? boot : g_get_host_name()));
}

static void release(Draft *draft)
{
    cleanup_set_file(nullptr);
    if (draft->fd >= 0)
        close(draft->fd);
    g_clear_pointer(&draft->hidden_path, g_free);
    g_clear_pointer(&draft->path, g_free);
}

bool draft_open(Draft *draft, const char *path)
{
    if (!protect_allows(path))
        return false;
    g_autofree char *folder = g_path_get_dirname(path), *prefix = local_prefix();
    // A sweep from another container may take a new file before it is locked; then we make another.
    for (;; release(draft)) {
        draft->path = g_strdup(path);
        draft->hidden_path = g_strdup_printf("%s/%s%d-XXXXXX", folder, prefix, (int)getpid());
        cleanup_set_file(draft->hidden_path);
        draft->fd = g_mkstemp_full(draft->hidden_path, O_RDWR | O_CLOEXEC, 0666);
        if (draft->fd < 0) {
            fail_errno("cannot write %s", path);
            release(draft);
            return false;
        }
        struct stat status;
        flock(draft->fd, LOCK_EX);
        if (fstat(draft->fd, &status) != 0 || status.st_nlink > 0)
            return true;
    }
}

bool draft_write(Draft *draft, const void *bytes, size_t size)
{
    return fd_write(draft->fd, bytes, size) || fail_errno("cannot write %s", draft->path);
}

bool draft_publish(Draft *draft)
{
    // A network file system reports a failed write on closing. Closing a copy keeps the lock.
    bool ok = protect_allows(draft->path) &&
              ((close(dup(draft->fd)) == 0 && rename(draft->hidden_path, draft->path) == 0) ||
               fail_errno("cannot write %s", draft->path));
    (ok ? release : draft_discard)(draft);
    return ok;
}

void draft_discard(Draft *draft)
{
    if (!draft->path)
        return;
    unlink(draft->hidden_path);
    release(draft);
}

bool file_replace(const char *path, const void *bytes, size_t size)
{
    Draft draft = {};
    bool ok = draft_open(&draft, path) && draft_write(&draft, bytes, size) && draft_publish(&draft);
    draft_discard(&draft);
    return ok;
}

bool file_remove(const char *path)
{
    return protect_allows(path) &&
           (unlink(path) == 0 || errno == ENOENT || fail_errno("cannot remove %s", path));
}

bool file_remove_if(const char *path, bool (*is_unwanted)(const char *path, void *context),
                    void *context)
{
    Draft aside = {};
    if (!draft_open(&aside, path))
        return false;
    // A request to stop waits, or it might take a wanted file with it.
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    bool ok = rename(path, aside.hidden_path) == 0
                  ? is_unwanted(aside.hidden_path, context) || draft_publish(&aside)
                  : errno == ENOENT || fail_errno("cannot remove %s", path);
    draft_discard(&aside);
    sigprocmask(SIG_SETMASK, &before, nullptr);
    return ok;
}

// Locks may not reach across a network, so another machine's draft is left until it is a day old.
static bool writer_is_gone(const char *name, int fd)
{
    enum { A_DAY = 24 * 60 * 60 };
    struct stat status;
    if (fstat(fd, &status) == 0 && time(nullptr) - status.st_mtime > A_DAY)
        return true;
    g_autofree char *prefix = local_prefix();
    if (!g_str_has_prefix(name, prefix))
        return false;
    g_autofree char *program =
        g_strdup_printf("/proc/%ld/exe", strtol(name + strlen(prefix), nullptr, 10));
    return stat(program, &status) != 0 && errno == ENOENT;
}

void draft_sweep(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, PREFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        int fd = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        if (fd < 0)
            continue;
        if (writer_is_gone(name, fd) && flock(fd, LOCK_EX | LOCK_NB) == 0)
            unlink(path);
        close(fd);
    }
}

bool draft_prepare_for(const char *path)
{
    if (is_folder(path))
        return fail("cannot write %s: it is a folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    Draft trial = {};
    if (!folder_make(folder) || !draft_open(&trial, path))
        return false;
    draft_discard(&trial);
    draft_sweep(folder);
    return true;
}
