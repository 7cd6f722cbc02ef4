// How many workers there are, what bounds them, and how their progress is told.
#include "base/file.h"
#include "base/process.h"
#include "job/capacity.h"
#include "job/pool.h"
#include "job/progress.h"
#include "support.h"

#include <fcntl.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <unistd.h>

static void put(const char *folder, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    assert_true(g_file_set_contents(path, text, -1, nullptr));
}

TEST(the_first_version_of_cgroups_limits_the_workers_too)
{
    g_autofree char *root = g_dir_make_tmp("flipbook-XXXXXX", nullptr);
    g_autofree char *group = g_build_filename(root, "cpu,memory", nullptr);
    g_autofree char *membership = g_build_filename(root, "cgroup", nullptr);
    assert_true(folder_make(group));
    put(root, "cgroup", "5:pids:/a\n4:cpu,memory:/a\n");
    put(group, "cpu.cfs_period_us", "100000\n");
    put(group, "cpu.cfs_quota_us", "-1\n");
    assert_int_equal(capacity_within(64, 100, membership, root), 64);
    put(group, "cpu.cfs_quota_us", "700000\n");
    assert_int_equal(capacity_within(64, 100, membership, root), 7);
    put(group, "memory.limit_in_bytes", "450\n");
    assert_int_equal(capacity_within(64, 100, membership, root), 4);
    folder_remove(group);
    folder_remove(root);
}

TEST(workers_keep_to_the_cores_that_we_may_use)
{
    cpu_set_t before, one = {};
    assert_int_equal(sched_getaffinity(0, sizeof before, &before), 0);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    int workers = capacity_workers(1);
    sched_setaffinity(0, sizeof before, &before);
    assert_int_equal(workers, 1);
}

enum { LARGE_TASKS = 40 };

// The first task lasts until the others, of 2 MB each, have stopped coming. It returns their count.
static bool race_ahead(void *context, int64_t task, Bytes *result)
{
    _Atomic int *started = context;
    ++*started;
    for (int seen = 0; task == 0 && seen != *started; g_usleep(100000))
        seen = *started;
    array_resize(result, 2 << 20);
    result->items[0] = (unsigned char)*started;
    return true;
}

static bool check_lead(void *, int64_t task, const Bytes *result)
{
    assert_true(task > 0 || result->items[0] < LARGE_TASKS / 2);
    return true;
}

TEST(results_do_not_pile_up_behind_a_slow_task)
{
    void *started = process_share(sizeof(_Atomic int));
    assert_true(pool_run(
        &(Pool){ LARGE_TASKS, 2, .context = started, .work = race_ahead, .collect = check_lead }));
    process_unshare(started, sizeof(_Atomic int));
}

static bool be_first(void *, int64_t, Bytes *)
{
    static int tasks_in_this_process;
    return ++tasks_in_this_process == 1 || fail("a process had two tasks");
}

TEST(isolated_tasks_share_no_statics)
{
    assert_true(pool_run(&(Pool){ 5, 2, .isolates_tasks = true, .work = be_first }));
    assert_fails(pool_run(&(Pool){ 5, 2, .work = be_first }), "two tasks");
}

TEST(durations_are_written_in_two_units)
{
    const double seconds[] = { 0.421, 9.94, 17.4, 59.6, 125, 7500 };
    const char *texts[] = { "0.42 s", "9.9 s", "17 s", "1 min 00 s", "2 min 05 s", "2 h 05 min" };
    for (size_t i = 0; i < G_N_ELEMENTS(seconds); i++) {
        g_autofree char *text = duration_text(seconds[i]);
        assert_string_equal(text, texts[i]);
    }
}

// What a terminal of 50 columns is sent when 30 of 40 frames have taken five hours.
static void check_progress(const char *term, const char *expected)
{
    int screen = posix_openpt(O_RDWR | O_NOCTTY), real = dup(STDERR_FILENO);
    assert_true(screen >= 0 && unlockpt(screen) == 0);
    ioctl(screen, TIOCSWINSZ, &(struct winsize){ .ws_col = 50 });
    int terminal = open(ptsname(screen), O_RDWR | O_NOCTTY);
    g_assert(terminal >= 0 && real >= 0);
    g_setenv("TERM", term, true);
    dup2(terminal, STDERR_FILENO);
    Progress progress = progress_start("arcs", "frames", 40);
    progress.started = progress.last_shown -= 5 * 3600;
    progress_update(&progress, 30);
    fputc('$', stderr);
    dup2(real, STDERR_FILENO);

    char shown[200] = "";
    for (size_t i = 0; i + 1 < sizeof shown && !strchr(shown, '$'); i++)
        assert_true(fd_read(screen, &shown[i], 1));
    assert_string_equal(shown, expected);
    close(terminal), close(screen), close(real);
}

TEST(progress_fits_the_terminal_and_tells_the_time_left)
{
    check_progress("xterm", "\r[##-]  75%  30/40 frames  0.00/s  1 h 40 min left\033[K$");
    check_progress("dumb", "arcs:  75%  30/40 frames  0.00/s  1 h 40 min left\r\n$");
}

RUN_TESTS(T(the_first_version_of_cgroups_limits_the_workers_too),
          T(workers_keep_to_the_cores_that_we_may_use),
          T(results_do_not_pile_up_behind_a_slow_task), T(isolated_tasks_share_no_statics),
          T(durations_are_written_in_two_units),
          T(progress_fits_the_terminal_and_tells_the_time_left))
