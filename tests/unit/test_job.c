// Frame plans, names, capacity and the pool.
#include "base/file.h"
#include "job/capacity.h"
#include "job/pool.h"
#include "job/range.h"
#include "output/destination.h"
#include "support.h"

#include <signal.h>

TEST(shards_cover_every_frame_once_and_evenly)
{
    FbRandom random = random_start(11);
    for (int trial = 0; trial < 300; trial++) {
        Range range = { .count = fb_random_int(&random, 1, 200) };
        range.start = fb_random_int(&random, 0, 1000);
        range.step = fb_random_int(&random, 1, 9);
        range.shard.count = fb_random_int(&random, 1, 40);
        int times[200] = {};
        for (range.shard.index = 1; range.shard.index <= range.shard.count; range.shard.index++) {
            Frames frames = {};
            range_list(range, &frames);
            assert_in_range(frames.count, range.count / range.shard.count,
                            range.count / range.shard.count + 1);
            array_each (frame, &frames) {
                assert_int_equal((*frame - range.start) % range.step, 0);
                times[(*frame - range.start) / range.step]++;
            }
            array_free(&frames);
        }
        for (int i = 0; i < 200; i++)
            assert_int_equal(times[i], i < range.count);
    }
}

TEST(a_loop_is_the_default_and_never_doubles_a_frame)
{
    Range range = { .step = 7 };
    assert_true(range_complete(&range, 360));
    assert_int_equal(range_last(range), 357);
    assert_near(clock_time((Clock){ 1 / 60.0, 360 }, 360, 0).phase, 0, 0);
    assert_true(clock_time((Clock){ 1 / 60.0, 2000000000 }, 1999999999, 0.9).phase < 1);
    assert_fails(range_complete(&(Range){ 10, LAST_FRAME - 5, .step = 1 }, 0),
                 "past the last frame");
}

static void check_name(const char *out, const char *expected)
{
    Destination destination;
    assert_true(destination_parse(&destination, out));
    g_autofree char *path = destination_frame_path(&destination, 42),
                    *name = g_path_get_basename(path);
    assert_string_equal(path, expected);
    if (destination.kind == TO_SEQUENCE)
        assert_int_equal(destination_frame_of(&destination, name), 42);
}

TEST(out_names_a_folder_a_pattern_or_a_file)
{
    check_name("a/b", "a/b/00042.png");
    check_name("v1.2/", "v1.2/00042.png");
    check_name("a##b/100%d", "a##b/100%d/00042.png");
    check_name("a/f-####.PNG", "a/f-0042.PNG");
    check_name("f%03d-x.png", "f042-x.png");
    check_name("take#1 100%.png", "take#1 100%.png");
    Destination destination;
    assert_true(destination_parse(&destination, "a.WebM") && destination.kind == TO_VIDEO);
    assert_fails(destination_parse(&destination, "a.avi"), ".avi is not a kind of file");
    assert_fails(destination_parse(&destination, "##-%d.png"), "more than one place");
}

static int workers_under(const char *file, const char *limit)
{
    g_autofree char *root = g_dir_make_tmp("flipbook-XXXXXX", nullptr);
    g_autofree char *membership = g_build_filename(root, "cgroup", nullptr),
                    *path = g_build_filename(root, file, nullptr);
    assert_true(g_file_set_contents(membership, "0::/outer/inner\n", -1, nullptr) &&
                g_file_set_contents(path, limit, -1, nullptr));
    int workers = capacity_within(64, 100 << 20, membership, root);
    folder_remove(root);
    return workers;
}

TEST(a_quota_above_us_limits_the_workers)
{
    assert_int_equal(workers_under("cpu.max", "max 100000\n"), 64);
    assert_int_equal(workers_under("cpu.max", "250000 100000\n"), 3);
    assert_int_equal(workers_under("cpu.max", "5000 100000\n"), 1);
    assert_int_equal(workers_under("memory.max", "536870912\n"), 5);
    assert_int_equal(workers_under("memory.max", "1000\n"), 1);
}

typedef struct {
    int64_t doomed, next, recovered;
} Tally;

static bool echo(void *context, int64_t task, Bytes *result)
{
    if (task == ((Tally *)context)->doomed)
        raise(SIGKILL);
    g_usleep((gulong)(task % 3) * 300);
    array_resize(result, (size_t)(task % 5) << 20);
    for (size_t i = 0; i < result->count; i += 4096)
        result->items[i] = (unsigned char)task;
    return true;
}

static bool count(void *context, int64_t task, const Bytes *result)
{
    assert_int_equal(task, ((Tally *)context)->next++);
    assert_int_equal(result->count, (size_t)(task % 5) << 20);
    assert_true(result->count == 0 || result->items[result->count - 4096] == task);
    return true;
}

static void note_failure(void *context, int64_t task)
{
    assert_error("signal 9");
    assert_int_equal(task, ((Tally *)context)->next++);
    ((Tally *)context)->recovered++;
}

TEST(results_come_in_order_and_a_death_is_noticed)
{
    for (int isolates = 0; isolates < 2; isolates++) {
        Tally tally = { .doomed = -1 };
        Pool pool = { 40, 5, isolates, &tally, .work = echo, .collect = count };
        assert_true(pool_run(&pool));
        assert_int_equal(tally.next, 40);

        tally = (Tally){ .doomed = 17 };
        assert_fails(pool_run(&pool), "a worker was ended by signal 9");

        tally = (Tally){ .doomed = 17 };
        pool.recover = note_failure;
        assert_true(pool_run(&pool));
        assert_true(tally.next == 40 && tally.recovered == 1);
    }
}

RUN_TESTS(T(shards_cover_every_frame_once_and_evenly),
          T(a_loop_is_the_default_and_never_doubles_a_frame),
          T(out_names_a_folder_a_pattern_or_a_file), T(a_quota_above_us_limits_the_workers),
          T(results_come_in_order_and_a_death_is_noticed))
