// Shares numbered tasks among worker processes, and hands their results back in order.
//
// Workers take the next task from a shared counter, so each sees ascending numbers and the parent
// deals nothing. Only so many early results are kept; past that, a worker that is ahead waits on
// its pipe.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
    int64_t task_count;
    int worker_count;
    bool isolates_tasks; // each task gets a new process
    void *context;

    // In a worker. `start` runs before its first task, and may be nullptr.
    bool (*start)(void *context, int worker, int64_t first_task);
    bool (*work)(void *context, int64_t task, Bytes *result);
    // In the parent. Each may be nullptr.
    bool (*collect)(void *context, int64_t task, const Bytes *result);
    // Adds to the error for a worker that died without a word.
    void (*explain_death)(void *context, int64_t task);
    // Takes note of a task's recorded error, in place of `collect`; the other tasks then go on.
    void (*recover)(void *context, int64_t task);

    // If set, tasks are not taken but dealt: they come in rounds of this many, no fewer than the
    // workers, and worker i has tasks i, i + worker_count ... of each. Workers may then wait for
    // one another before the first result of a round. It does not go with `recover`.
    int round;
} Pool;

// Without `recover`, stops at the first failure in the order of the tasks. No worker is left when
// it returns.
bool pool_run(const Pool *pool);
