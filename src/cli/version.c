#include "base/version.h"

#include "base/error.h"
#include "cli/command.h"
#include "gl/context.h"
#include "job/pool.h"

// Each is tried in a process of its own, since a process can have only one.
static bool try_backend(void *, int64_t task, Bytes *result)
{
    bool ok = gl_load(BACKEND_OSMESA + (Backend)task, false) && gl_start();
    g_autofree char *line =
        ok ? g_strdup(gl_renderer()) : g_strconcat("unavailable: ", error_last()->message, nullptr);
    array_append(result, line, strlen(line) + 1);
    return true;
}

static bool print_backend(void *, int64_t task, const Bytes *result)
{
    printf("  %-7s %s\n", BACKEND_NAMES[BACKEND_OSMESA + task], (const char *)result->items);
    return true;
}

int print_version()
{
    puts("flipbook " FLIPBOOK_VERSION "\nBack ends:");
    Pool pool = { BACKEND_GPU, BACKEND_GPU, .isolates_tasks = true, .work = try_backend,
                  .collect = print_backend };
    return pool_run(&pool) ? STATUS_OK : STATUS_TROUBLE;
}
