#include "base/draft.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX ".flipbook-draft-"

static char open_path[PATH_MAX];
static volatile sig_atomic_t is_open;

// A sweep may take a new file before its writer has locked it; then we make another.
static int create_locked(const char *folder)
{
    for (;;) {
        if (snprintf(open_path, sizeof open_path, "%s/" PREFIX "XXXXXX", folder) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            return -1;
        }
        is_open = true;
        int fd = g_mkstemp_full(open_path, O_RDWR | O_CLOEXEC, 0666);
        if (fd < 0) {
            is_open = false;
            return -1;
        }
        struct stat status;
        flock(fd, LOCK_EX);
        if (fstat(fd, &status) != 0 || status.st_nlink > 0)
            return fd;
        close(fd);
    }
}

bool draft_open(Draft *draft, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    draft->fd = create_locked(folder);
    if (draft->fd < 0)
        return fail_errno("cannot write %s", path);
    draft->path = g_strdup(path);
    return true;
}

bool draft_write(Draft *draft, const void *bytes, size_t size)
{
    return fd_write(draft->fd, bytes, size) || fail_errno("cannot write %s", draft->path);
}

bool draft_publish(Draft *draft)
{
    // A network file system reports a failed write on closing. Closing a copy keeps the lock.
    bool ok = close(dup(draft->fd)) == 0 && rename(open_path, draft->path) == 0;
    if (ok)
        is_open = false;
    else
        fail_errno("cannot write %s", draft->path);
    draft_discard(draft);
    return ok;
}

void draft_discard(Draft *draft)
{
    if (!draft->path)
        return;
    draft_unlink_open();
    close(draft->fd);
    g_clear_pointer(&draft->path, g_free);
}

bool file_replace(const char *path, const void *bytes, size_t size)
{
    Draft draft = { 0 };
    bool ok = draft_open(&draft, path) && draft_write(&draft, bytes, size) && draft_publish(&draft);
    draft_discard(&draft);
    return ok;
}

void draft_sweep(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(name, PREFIX))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        int fd = open(path, O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        if (fd < 0)
            continue;
        if (flock(fd, LOCK_EX | LOCK_NB) == 0)
            unlink(path);
        close(fd);
    }
}

bool draft_prepare_for(const char *path)
{
    if (is_folder(path))
        return fail("cannot write %s: it is a folder", path);
    g_autofree char *folder = g_path_get_dirname(path);
    Draft trial = { 0 };
    if (!folder_make(folder) || !draft_open(&trial, path))
        return false;
    draft_discard(&trial);
    draft_sweep(folder);
    return true;
}

void draft_unlink_open(void)
{
    if (is_open)
        unlink(open_path);
    is_open = false;
}

void draft_disown(void)
{
    is_open = false;
}
