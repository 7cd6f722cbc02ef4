// Paths: building, path data, measuring and cutting.
#include "mesh/path_data.h"
#include "mesh/path_measure.h"
#include "support.h"

static Path path, part;
static PathDistances distances;

static double measure()
{
    distances.count = 0;
    return path_measure(&path, &distances);
}

static double parse(const char *data)
{
    path_clear(&path);
    assert_true(path_parse(&path, data));
    return measure();
}

static void check_box(FbBox box, float x, float y, float width, float height)
{
    assert_near(fabsf(box.x - x) + fabsf(box.y - y), 0, 2e-3);
    assert_near(fabsf(box.width - width) + fabsf(box.height - height), 0, 2e-3);
}

static void check_same(const char *minified, const char *spelt_out)
{
    g_auto(Path) other = {};
    assert_true(path_parse(&other, spelt_out));
    parse(minified);
    assert_int_equal(path.segments.count, other.segments.count);
    for (size_t i = 0; i < path.segments.count; i++) {
        const PathSegment *a = &path.segments.items[i], *b = &other.segments.items[i];
        assert_true(a->is_first == b->is_first && a->is_closer == b->is_closer);
        for (int k = 0; k < 4; k++)
            assert_near(point_distance(a->curve.p[k], b->curve.p[k]), 0, 1e-4);
    }
}

TEST(minified_data_reads_as_it_would_spelt_out)
{
    check_same("m1-2.5.5.5-1e1,1E+1h2v-3z", "M 1 -2.5 L 1.5 -2 L -8.5 8 L -6.5 8 L -6.5 5 Z");
    check_same("M5 5h4zl1 1m1 1 1 1", "M5 5 L9 5 Z M5 5 L6 6 M7 7 L8 8");
    check_same("M0 0a5 5 0 0110 0 5 5 0 104 4", "M0 0 A5 5 0 0 1 10 0 A5 5 0 1 0 14 4");
    check_same("M0 0c1 1 2 1 3 0s2-1 3 0", "M0 0 C1 1 2 1 3 0 C4 -1 5 -1 6 0");
    check_same("M0 0q1 1 2 0t2 0 2 0s1 1 2 0", "M0 0 Q1 1 2 0 Q3 -1 4 0 Q5 1 6 0 C6 0 7 1 8 0");
    check_same("\xef\xbb\xbf\r\n M0,0\r\n\tL1,1 \r\n", "M0 0L1 1");
    assert_true(parse("") == 0);
}

TEST(a_typo_is_placed)
{
    const char *const cases[][2] = {
        { "L1 1", "character 1 of the path data should be M" },
        { "M0 0 L10 O", "character 10 of the path data should be a number" },
        { "M0 0 X1 1", "character 6 of the path data should be one of the commands" },
        { "M0 0 C1 1 2", "ends after \"M0 0 C1 1 2\"" },
        { "M0 0 A1 1 0 2 0 1 1", "flag" },
        { "M0 0z 5", "character 7" },
        { "M0x10 0", "character 3" },
        { "M1e99 0", "at most 1e30" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_false(path_parse(&path, cases[i][0]));
        assert_error(cases[i][1]);
    }
}

TEST(arcs_are_round_and_on_the_right_side)
{
    assert_near(parse("M10 0A10 10 0 0 1 0 10"), 5 * G_PI, 1e-4);
    assert_near(path_point_at(&path, &distances, 2.5 * G_PI).x, sqrt(50), 1e-4);
    assert_near(parse("M10 0A10 10 0 1 0 0 10"), 15 * G_PI, 1e-3);
    check_box(path_bounds(&path), -10, -10, 20, 20);
    parse("M0 0A1 2 0 0 1 10 0"); // radii that are too small grow
    check_box(path_bounds(&path), 0, -10, 10, 10);
    parse("M0 0A1e7 1e7 0 0 1 100 0");
    check_box(path_bounds(&path), 0, 0, 100, 0);

    path_clear(&path);
    path_add_rect(&path, (FbBox){ 50, 30, -50, -30 }, 99);
    assert_near(measure(), 40 + 30 * G_PI, 1e-3);
    check_box(path_bounds(&path), 0, 0, 50, 30);
}

TEST(a_spline_passes_smoothly_through_its_points)
{
    const FbPoint points[] = { { 0, 0 }, { 10, 0 }, { 10, 0 }, { 11, 1 }, { 0, 40 } };
    path_clear(&path);
    path_add_spline(&path, points, 5, true);
    assert_int_equal(path.segments.count, 5);
    for (int i = 0; i < 4; i++) {
        const Curve *in = &path.segments.items[i].curve,
                    *out = &path.segments.items[(i + 1) % 4].curve;
        assert_true(point_equal(in->p[0], points[i + (i > 1)]));
        assert_near(point_turn(curve_direction(in, 1), curve_direction(out, 0)), 0, 1e-5);
    }
}

static double trimmed_length(double from, double to)
{
    PathDistances own = {};
    path_clear(&part);
    path_trim(&path, &distances, from, to, &part);
    double length = path_measure(&part, &own);
    array_free(&own);
    return length;
}

TEST(trimming_takes_what_was_asked_for)
{
    double length = parse("M0 0C90 0 -40 50 50 50zM0 0q5 80 9 0");
    FbRandom random = random_start(1);
    for (int i = 0; i < 200; i++) {
        double from = fb_random(&random, 0, 1) * length, to = fb_random(&random, from, length);
        assert_near(trimmed_length(from, to), to - from, 0.01);
        FbPathPoint end = path_point_at(&path, &distances, to);
        assert_near(point_distance(part.at, (FbPoint){ end.x, end.y }), 0, 1e-3);
    }
    parse("M0 0h10v10h-10z");
    assert_near(trimmed_length(35, 45), 10, 1e-5);
    assert_false(part.segments.items[1].is_first);
    check_box(path_bounds(&part), 0, 0, 5, 5);
    trimmed_length(0, 40);
    assert_true(array_last(&part.segments)->is_closer);
    trimmed_length(7, 7);
    assert_int_equal(part.segments.count, 0);
}

RUN_TESTS(T(minified_data_reads_as_it_would_spelt_out), T(a_typo_is_placed),
          T(arcs_are_round_and_on_the_right_side), T(a_spline_passes_smoothly_through_its_points),
          T(trimming_takes_what_was_asked_for))
