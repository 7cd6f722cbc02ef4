// Schedules, plans and their division among workers, with no GL.
#include "job/capacity.h"
#include "job/division.h"
#include "render/sampling.h"
#include "render/schedule.h"
#include "support.h"

static const Size HD = { 1920, 1080 };

static Frame frame;

// A pass that reads one target, or none, into a new one. That becomes the picture.
static TargetId add(PassKind kind, Target output, TargetId input, int reach)
{
    if (input)
        frame_add_input(&frame, input, reach);
    frame.picture = frame_add_target(&frame, output);
    frame_add_pass(&frame, (Pass){ kind, frame.picture, .is_sampled = kind == PASS_DRAW });
    return frame.picture;
}

static TargetId begin_with_drawing()
{
    frame_begin(&frame);
    return add(PASS_DRAW, (Target){ .format = FORMAT_RGBA16 }, 0, 0);
}

static const Target PLAIN = { .format = FORMAT_RGBA16 },
                    LASTING = { FORMAT_RGBA32F, .lasts = true };

TEST(reaches_add_up_in_whole_tiles_and_unread_passes_are_left_out)
{
    TargetId drawing = begin_with_drawing();
    add(PASS_SHADER, PLAIN, drawing, REACH_ANYWHERE);
    add(PASS_SHADER, PLAIN, add(PASS_SHADER, PLAIN, drawing, 65), 1);
    g_auto(Schedule) schedule = {};
    schedule_make(&schedule, &frame, HD, GOAL_PICTURE, (Rows){ 512, 960 });
    assert_int_equal(schedule.steps.count, 3);
    assert_int_equal(schedule.sampled_count, 1);
    const Rows expected[] = { { 320, 1080 }, { 448, 1024 }, { 512, 960 } };
    for (size_t i = 0; i < 3; i++)
        assert_memory_equal(&schedule.steps.items[i].rows, &expected[i], sizeof(Rows));
    g_auto(Plan) plan = plan_make(&frame, HD);
    assert_int_equal(plan.reach, 192);
    assert_int_equal(plan.pixel_bytes, 16); // never more than two at once
}

TEST(a_lasting_target_is_made_apart_from_the_picture)
{
    add(PASS_SHADER, PLAIN, add(PASS_COMPOSITE, LASTING, begin_with_drawing(), 0), 10);
    g_auto(Schedule) schedule = {};
    schedule_make(&schedule, &frame, HD, 0, (Rows){ 0, 64 });
    assert_int_equal(schedule.steps.count, 2);
    assert_int_equal(array_last(&schedule.steps)->pass->kind, PASS_COMPOSITE);
    schedule_make(&schedule, &frame, HD, GOAL_PICTURE, (Rows){ 0, 64 });
    assert_int_equal(schedule.steps.count, 1);
}

static Division divide(Size size, int64_t frames, int jobs)
{
    g_auto(Plan) plan = plan_make(&frame, size);
    return divide_work(&plan, (Workload){ frames, 4, .jobs = jobs });
}

TEST(the_division_follows_from_the_passes)
{
    TargetId drawing = begin_with_drawing();
    assert_int_equal(divide(HD, 100, 4).bands, 1);
    assert_int_equal(divide(HD, 1, 4).bands, 4);

    TargetId trails = add(PASS_COMPOSITE, LASTING, drawing, 0);
    Division division = divide(HD, 100, 2);
    assert_true(division.keeps_bands && division.workers == 2 && division.bands == 2);
    assert_int_equal(divide((Size){ 100, 100 }, 100, 8).workers, 2);

    add(PASS_SHADER, (Target){ FORMAT_RGBA32F, .lasts = true, .stays_in_gl = true }, trails, 0);
    assert_int_equal(divide(HD, 100, 4).workers, 1);

    add(PASS_SHADER, PLAIN, begin_with_drawing(), REACH_ANYWHERE);
    assert_int_equal(divide(HD, 1, 4).bands, 1);
}

TEST(a_scene_that_fills_the_memory_gets_one_worker)
{
    begin_with_drawing();
    g_auto(Plan) plan = plan_make(&frame, HD);
    double available = memory_figure("/proc/meminfo", "MemAvailable:");
    Workload workload = { 100, 4, .scene_bytes = (uint64_t)(0.75 * available) };
    assert_int_equal(divide_work(&plan, workload).workers, 1);
    workload.jobs = 3;
    assert_int_equal(divide_work(&plan, workload).workers, 3);
}

TEST(samples_are_centred_and_fill_every_stratum_of_time)
{
    for (int samples = 2; samples <= 1024; samples += 1 + samples / 8) {
        Sampling sampling = sampling_plan(samples, 360, true, true);
        assert_int_equal(sampling.rounds * sampling.grid * sampling.grid, samples);
        bool seen[1024] = { false };
        double x = 0, y = 0, lens_area = 0;
        for (int round = 0; round < sampling.rounds; round++) {
            SampleOffset offset = sampling_offset(sampling, round);
            x += offset.shift_x;
            y += offset.shift_y;
            lens_area += offset.lens_x * offset.lens_x + offset.lens_y * offset.lens_y;
            int stratum = (int)(sampling_moment(sampling, round) * samples);
            assert_false(seen[stratum]);
            seen[stratum] = true;
        }
        assert_near(hypot(x, y), 0, 1e-4);
        assert_near(lens_area / samples, 0.5, 1e-5);
    }
}

RUN_TESTS(T(reaches_add_up_in_whole_tiles_and_unread_passes_are_left_out),
          T(a_lasting_target_is_made_apart_from_the_picture),
          T(the_division_follows_from_the_passes), T(a_scene_that_fills_the_memory_gets_one_worker),
          T(samples_are_centred_and_fill_every_stratum_of_time))
