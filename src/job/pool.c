#include "job/pool.h"

#include "base/error.h"
#include "base/file.h"
#include "base/process.h"
#include "base/stats.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

// Comes before each result. After a failure, the bytes are an Error.
typedef struct {
    int64_t task;
    uint64_t size, failed;
} Header;

typedef struct {
    _Atomic int64_t next_task;
    _Atomic int64_t current_task[]; // by worker
} Shared;

typedef struct {
    pid_t pid; // -1 once it has been waited for
    int pipe;
    int64_t last_task; // that it reported on
} Worker;

typedef struct {
    Header header;
    Bytes bytes;
} Result;

typedef struct {
    const Pool *pool;
    Shared *shared;
    Worker *workers;
    struct pollfd *polls;
    int count;
    GHashTable *results; // that wait for their turn, by task
    size_t waiting_bytes;
    bool has_failed;
} Crew;

enum { MOST_WAITING_BYTES = 16 << 20 };

// ---- In a worker ----

static int result_pipe = -1;
static int64_t task_in_hand;

static void send_result(const void *bytes, size_t size, bool failed)
{
    Header header = { task_in_hand, size, failed };
    if (!fd_write(result_pipe, &header, sizeof header) || !fd_write(result_pipe, bytes, size))
        _exit(STATUS_TROUBLE);
}

static void send_error(void)
{
    send_result(error_last(), sizeof(Error), true);
}

static _Noreturn void serve(const Pool *pool, Shared *shared, int index)
{
    die_set_handler(send_error);
    stats_lap(TIME_UNCOUNTED);
    static Bytes result;
    bool ok = true;
    for (bool first = true; ok && (first || !pool->isolates_tasks); first = false) {
        shared->current_task[index] = task_in_hand = shared->next_task++;
        if (task_in_hand >= pool->task_count)
            break;
        result.count = 0;
        ok = (!first || !pool->start || pool->start(pool->context)) &&
             pool->work(pool->context, task_in_hand, &result);
        if (ok)
            send_result(result.items, result.count, false);
        else
            send_error();
        stats_lap(TIME_UNCOUNTED);
    }
    _exit(STATUS_OK);
}

// ---- In the parent ----

static bool hire(Crew *crew, int index)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno("cannot start a worker");
    pipe_enlarge(ends[0]);
    crew->shared->current_task[index] = -1;
    pid_t pid = process_fork();
    if (pid == 0) {
        close(ends[0]);
        if (result_pipe >= 0) // we are a worker's worker; its parent must see when it dies
            close(result_pipe);
        result_pipe = ends[1];
        serve(crew->pool, crew->shared, index);
    }
    close(ends[1]);
    crew->workers[index] = (Worker){ pid, ends[0], -1 };
    if (pid < 0)
        close(ends[0]);
    return pid >= 0;
}

static void result_free(void *result)
{
    array_free(&((Result *)result)->bytes);
    g_free(result);
}

static void keep(Crew *crew, Result *result)
{
    crew->has_failed |= result->header.failed && !crew->pool->recover;
    crew->waiting_bytes += sizeof *result + result->bytes.count;
    g_hash_table_insert(crew->results, &result->header.task, result);
}

// The worker's pipe has ended. If it had a task that it did not report on, that task has failed.
static bool dismiss(Crew *crew, int index)
{
    const Pool *pool = crew->pool;
    Worker *worker = &crew->workers[index];
    close(worker->pipe);
    int status = process_wait(worker->pid);
    worker->pid = -1;
    int64_t task = crew->shared->current_task[index];
    bool had_task = task > worker->last_task && task < pool->task_count;
    if (had_task || (WIFSIGNALED(status) && !pool->recover)) {
        fail_process("a worker", status);
        if (had_task && pool->explain_death)
            pool->explain_death(pool->context, task);
        if (!had_task || !pool->recover)
            return false;
        Result *result = g_new0(Result, 1);
        result->header = (Header){ task, sizeof(Error), true };
        array_append(&result->bytes, error_last(), sizeof(Error));
        keep(crew, result);
    }
    return crew->has_failed || crew->shared->next_task >= pool->task_count || hire(crew, index);
}

static bool hear_from(Crew *crew, int index)
{
    Worker *worker = &crew->workers[index];
    Result *result = g_new0(Result, 1);
    if (fd_read(worker->pipe, &result->header, sizeof result->header)) {
        array_resize(&result->bytes, result->header.size);
        if (fd_read(worker->pipe, result->bytes.items, result->bytes.count)) {
            worker->last_task = result->header.task;
            keep(crew, result);
            return true;
        }
    }
    result_free(result);
    return dismiss(crew, index);
}

static bool await_news(Crew *crew, int64_t wanted_task)
{
    int listening = 0;
    for (int i = 0; i < crew->count; i++) {
        const Worker *worker = &crew->workers[i];
        bool is_heard = worker->pid >= 0 && (worker->last_task < wanted_task ||
                                             crew->waiting_bytes < MOST_WAITING_BYTES);
        crew->polls[i] = (struct pollfd){ is_heard ? worker->pipe : -1, POLLIN, 0 };
        listening += is_heard;
    }
    if (listening == 0)
        return fail("the workers ended with work undone");
    if (TEMP_FAILURE_RETRY(poll(crew->polls, (nfds_t)crew->count, -1)) < 0)
        return fail_errno("cannot wait for the workers");
    for (int i = 0; i < crew->count; i++) {
        if (crew->polls[i].revents && !hear_from(crew, i))
            return false;
    }
    return true;
}

static bool deliver(Crew *crew, int64_t task)
{
    const Pool *pool = crew->pool;
    const Result *result = NULL;
    while (!(result = g_hash_table_lookup(crew->results, &task))) {
        if (!await_news(crew, task))
            return false;
    }
    stats_lap(TIME_UNCOUNTED);
    bool ok = true;
    if (result->header.failed) {
        memcpy(error_last(), result->bytes.items, sizeof(Error));
        ok = pool->recover != NULL;
        if (ok)
            pool->recover(pool->context, task);
    } else if (pool->collect) {
        ok = pool->collect(pool->context, task, &result->bytes);
    }
    crew->waiting_bytes -= sizeof *result + result->bytes.count;
    g_hash_table_remove(crew->results, &task);
    stats_lap(TIME_OUTPUT);
    return ok;
}

bool pool_run(const Pool *pool)
{
    Crew crew = { pool, .count = (int)MIN(pool->worker_count, pool->task_count) };
    size_t shared_size = sizeof(Shared) + (size_t)crew.count * sizeof(int64_t);
    crew.results = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, result_free);
    crew.shared = process_share(shared_size);
    crew.workers = g_new0(Worker, crew.count + 1);
    crew.polls = g_new0(struct pollfd, crew.count + 1);
    bool ok = true;
    for (int i = 0; i < crew.count; i++) {
        crew.workers[i].pid = -1;
        ok = ok && hire(&crew, i);
    }
    for (int64_t task = 0; ok && task < pool->task_count; task++)
        ok = deliver(&crew, task);
    // Nothing in a worker is worth waiting for now. A draft that one leaves is swept by its sink.
    for (int i = 0; i < crew.count; i++) {
        if (crew.workers[i].pid >= 0) {
            process_stop(crew.workers[i].pid, SIGKILL);
            close(crew.workers[i].pipe);
        }
    }
    g_hash_table_destroy(crew.results);
    g_free(crew.polls);
    g_free(crew.workers);
    process_unshare(crew.shared, shared_size);
    return ok;
}
