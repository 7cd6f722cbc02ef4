#include "base/protect.h"

#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// Each process appends its inputs to a log that they share, and reads the others' when it is asked.
static struct {
    int log;
    off_t read_so_far;
    GHashTable *known; // of file ids
    void (*listener)(const char *path);
} inputs;

void protect_begin(void (*listener)(const char *path))
{
    if (inputs.known) {
        g_hash_table_destroy(inputs.known);
        close(inputs.log);
    }
    inputs.log = memory_file_open();
    if (fcntl(inputs.log, F_SETFL, O_APPEND) != 0)
        die("cannot share the list of inputs");
    inputs.read_so_far = 0;
    inputs.known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, nullptr);
    inputs.listener = listener;
}

static bool find_id(const char *path, uint64_t *id)
{
    struct stat status;
    if (!inputs.known)
        protect_begin(nullptr);
    if (stat(path, &status) != 0)
        return false;
    *id = hash_number(hash_number(0, status.st_dev), status.st_ino);
    return true;
}

// True if it is new.
static bool remember(uint64_t id)
{
    return g_hash_table_add(inputs.known, g_memdup2(&id, sizeof id));
}

void protect_input(const char *path)
{
    uint64_t id = 0;
    if (inputs.listener)
        inputs.listener(path);
    if (find_id(path, &id) && remember(id))
        fd_write(inputs.log, &id, sizeof id);
}

bool protect_allows(const char *path)
{
    uint64_t id = 0;
    if (!find_id(path, &id))
        return true;
    for (uint64_t logged = 0;
         pread(inputs.log, &logged, sizeof logged, inputs.read_so_far) == sizeof logged;
         inputs.read_so_far += sizeof logged)
        remember(logged);
    return !g_hash_table_contains(inputs.known, &id) ||
           fail("%s is one of this run's inputs, so it will not be replaced or removed; send the "
                "output elsewhere",
                path);
}
