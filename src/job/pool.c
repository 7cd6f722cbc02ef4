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
    int64_t failed_task; // the first that ends the run; -1 for none
} Workers;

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

static void send_error()
{
    send_result(error_last(), sizeof(Error), true);
}

// `last` is -1 at first.
static int64_t next_task(const Pool *pool, Shared *shared, int index, int64_t last)
{
    if (!pool->round)
        return shared->next_task++;
    if (last < 0)
        return index;
    int64_t place = last % pool->round;
    return place + pool->worker_count < pool->round ? last + pool->worker_count
                                                    : last - place + pool->round + index;
}

[[noreturn]] static void serve(const Pool *pool, Shared *shared, int index)
{
    die_set_handler(send_error);
    stats_lap(TIME_UNCOUNTED);
    static Bytes result;
    bool ok = true;
    for (bool first = true; ok && (first || !pool->isolates_tasks); first = false) {
        shared->current_task[index] = task_in_hand =
            next_task(pool, shared, index, first ? -1 : task_in_hand);
        if (task_in_hand >= pool->task_count)
            break;
        result.count = 0;
        ok = (!first || !pool->start || pool->start(pool->context, index, task_in_hand)) &&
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

static bool start_worker(Workers *all, int index)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno("cannot start a worker");
    pipe_enlarge(ends[0]);
    all->shared->current_task[index] = -1;
    pid_t pid = process_fork();
    if (pid == 0) {
        close(ends[0]);
        if (result_pipe >= 0) // we are a worker's worker; its parent must see when it dies
            close(result_pipe);
        result_pipe = ends[1];
        serve(all->pool, all->shared, index);
    }
    close(ends[1]);
    all->workers[index] = (Worker){ pid, ends[0], -1 };
    if (pid < 0)
        close(ends[0]);
    return pid >= 0;
}

static void result_free(void *result)
{
    array_free(&((Result *)result)->bytes);
    g_free(result);
}

static void keep(Workers *all, Result *result)
{
    if (result->header.failed && !all->pool->recover &&
        (all->failed_task < 0 || result->header.task < all->failed_task))
        all->failed_task = result->header.task;
    all->waiting_bytes += sizeof *result + result->bytes.count;
    g_hash_table_insert(all->results, &result->header.task, result);
}

// The worker's pipe has ended. If it had a task that it did not report on, that task has failed.
static bool reap_worker(Workers *all, int index)
{
    const Pool *pool = all->pool;
    Worker *worker = &all->workers[index];
    close(worker->pipe);
    int status = process_wait(worker->pid);
    worker->pid = -1;
    int64_t task = all->shared->current_task[index];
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
        keep(all, result);
    }
    return all->failed_task >= 0 || pool->round || all->shared->next_task >= pool->task_count ||
           start_worker(all, index);
}

static bool receive(Workers *all, int index)
{
    Worker *worker = &all->workers[index];
    Result *result = g_new0(Result, 1);
    if (fd_read(worker->pipe, &result->header, sizeof result->header)) {
        array_resize(&result->bytes, result->header.size);
        if (fd_read(worker->pipe, result->bytes.items, result->bytes.count)) {
            worker->last_task = result->header.task;
            keep(all, result);
            return true;
        }
    }
    result_free(result);
    return reap_worker(all, index);
}

static bool await_results(Workers *all, int64_t wanted_task)
{
    int listening = 0;
    for (int i = 0; i < all->count; i++) {
        const Worker *worker = &all->workers[i];
        bool is_heard = worker->pid >= 0 && (worker->last_task < wanted_task ||
                                             all->waiting_bytes < MOST_WAITING_BYTES);
        all->polls[i] = (struct pollfd){ is_heard ? worker->pipe : -1, POLLIN, 0 };
        listening += is_heard;
    }
    if (listening == 0)
        return fail("the workers ended with work undone");
    if (TEMP_FAILURE_RETRY(poll(all->polls, (nfds_t)all->count, -1)) < 0)
        return fail_errno("cannot wait for the workers");
    for (int i = 0; i < all->count; i++) {
        if (all->polls[i].revents && !receive(all, i))
            return false;
    }
    return true;
}

static bool deliver(Workers *all, int64_t task)
{
    const Pool *pool = all->pool;
    const Result *result = nullptr;
    while (!(result = g_hash_table_lookup(all->results, &task))) {
        // The others of its round may be waiting for the worker that failed.
        if (pool->round && all->failed_task >= 0 &&
            all->failed_task / pool->round == task / pool->round)
            task = all->failed_task;
        else if (!await_results(all, task))
            return false;
    }
    stats_lap(TIME_UNCOUNTED);
    bool ok = true;
    if (result->header.failed) {
        memcpy(error_last(), result->bytes.items, sizeof(Error));
        ok = pool->recover != nullptr;
        if (ok)
            pool->recover(pool->context, task);
    } else if (pool->collect) {
        ok = pool->collect(pool->context, task, &result->bytes);
    }
    all->waiting_bytes -= sizeof *result + result->bytes.count;
    g_hash_table_remove(all->results, &task);
    stats_lap(TIME_OUTPUT);
    return ok;
}

bool pool_run(const Pool *pool)
{
    Workers all = { pool, .count = (int)MIN(pool->worker_count, pool->task_count),
                    .failed_task = -1 };
    size_t shared_size = sizeof(Shared) + (size_t)all.count * sizeof(int64_t);
    all.results = g_hash_table_new_full(g_int64_hash, g_int64_equal, nullptr, result_free);
    all.shared = process_share(shared_size);
    all.workers = g_new0(Worker, all.count + 1);
    all.polls = g_new0(struct pollfd, all.count + 1);
    bool ok = true;
    for (int i = 0; i < all.count; i++) {
        all.workers[i].pid = -1;
        ok = ok && start_worker(&all, i);
    }
    for (int64_t task = 0; ok && task < pool->task_count; task++)
        ok = deliver(&all, task);
    // Nothing in a worker is worth waiting for now. A draft that one leaves is swept by its sink.
    for (int i = 0; i < all.count; i++) {
        if (all.workers[i].pid >= 0) {
            process_stop(all.workers[i].pid, SIGKILL);
            close(all.workers[i].pipe);
        }
    }
    g_hash_table_destroy(all.results);
    g_free(all.polls);
    g_free(all.workers);
    process_unshare(all.shared, shared_size);
    return ok;
}
