#include "base/file.h"

#include "base/error.h"
#include "base/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool fd_write(int fd, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t step = TEMP_FAILURE_RETRY(write(fd, (const char *)bytes + done, size - done));
        if (step < 0)
            return false;
        done += (size_t)step;
    }
    return true;
}

bool fd_read(int fd, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t step = TEMP_FAILURE_RETRY(read(fd, (char *)bytes + done, size - done));
        if (step == 0)
            errno = ENODATA;
        if (step <= 0)
            return false;
        done += (size_t)step;
    }
    return true;
}

int memory_file_open()
{
    int fd = memfd_create("flipbook", MFD_CLOEXEC);
    if (fd < 0)
        die("cannot make a file in memory: %s", strerror(errno));
    return fd;
}

void pipe_enlarge(int fd)
{
    fcntl(fd, F_SETPIPE_SZ, 1 << 20);
}

static bool read_open_file(int fd, const char *path, size_t limit, bool whole, Bytes *contents)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return fail_errno("cannot read %s", path);
    if (!S_ISREG(status.st_mode))
        return fail("cannot read %s: it is %s", path,
                    S_ISDIR(status.st_mode) ? "a folder" : "not an ordinary file");
    if (whole && (size_t)status.st_size > limit)
        return fail("%s is larger than the limit of %zu MiB", path, limit >> 20);
    size_t size = MIN((size_t)status.st_size, limit);
    array_reserve(contents, size + 1);
    contents->count = size;
    contents->items[size] = '\0';
    return fd_read(fd, contents->items, size) || fail_errno("cannot read %s", path);
}

static bool read_path(const char *path, size_t limit, bool whole, Bytes *contents)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // a named pipe must not hang us
    if (fd < 0)
        return fail_errno("cannot read %s", path);
    bool ok = read_open_file(fd, path, limit, whole, contents);
    close(fd);
    return ok;
}

bool file_read(const char *path, size_t limit, Bytes *contents)
{
    return read_path(path, limit, true, contents);
}

bool file_read_start(const char *path, size_t length, Bytes *contents)
{
    return read_path(path, length, false, contents);
}

char *text_from_bytes(const void *bytes, size_t size)
{
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    const char *in = bytes, *end = in + size;
    if (size > 0 && memchr(in, '\0', size)) {
        fail("it is not UTF-8 text (UTF-16, perhaps); save it as UTF-8");
        return nullptr;
    }
    if (size >= 3 && memcmp(in, BYTE_ORDER_MARK, 3) == 0)
        in += 3;
    GString *text = g_string_sized_new(size);
    for (; in < end; in++) {
        if (*in != '\r')
            g_string_append_c(text, *in);
        else if (in + 1 == end || in[1] != '\n')
            g_string_append_c(text, '\n');
    }
    return g_string_free(text, false);
}

char *file_read_text(const char *path, size_t limit)
{
    g_auto(Bytes) contents = {};
    if (!file_read(path, limit, &contents))
        return nullptr;
    char *text = text_from_bytes(contents.items, contents.count);
    if (!text)
        fail_within("%s", path);
    return text;
}

uint64_t file_version(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    const int64_t facts[] = { (int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                              status.st_ctim.tv_nsec };
    return hash_bytes(0, facts, sizeof facts);
}

bool folder_make(const char *path)
{
    return g_mkdir_with_parents(path, 0777) == 0 || fail_errno("cannot make the folder %s", path);
}

bool folder_make_for(const char *file_path)
{
    g_autofree char *folder = g_path_get_dirname(file_path);
    return folder_make(folder);
}

void folder_remove(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, nullptr);
        unlink(file);
    }
    rmdir(path);
}

bool is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return b && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *folder_list(const char *path)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    if (!folder) {
        fail_errno("cannot read the folder %s", path);
        return nullptr;
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_names);
    return names;
}

char *path_from(const char *folder, const char *path)
{
    if (!folder || g_str_equal(folder, ".") || g_path_is_absolute(path))
        return g_strdup(path);
    return g_build_filename(folder, path, nullptr);
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}
