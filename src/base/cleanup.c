#include "base/cleanup.h"

#include <stddef.h>
#include <unistd.h>

static const char *volatile file;
static volatile pid_t owner;

void cleanup_set_file(const char *path)
{
    file = path;
    owner = getpid();
}

void cleanup_run()
{
    const char *path = file;
    if (path && owner == getpid())
        unlink(path);
}
