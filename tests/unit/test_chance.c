// Random numbers and noise: their formulas, their ends and their refusals.
#include "support.h"

enum { TRIALS = 40000 };

TEST(fractal_noise_is_octaves_of_half_the_size_and_strength)
{
    FbRandom random = random_start(3);
    for (int trial = 0; trial < 100; trial++) {
        FbVec3 p = fb_times(fb_random_direction(&random), 9);
        // Each octave is moved 17 along x, so that they do not meet at the origin.
        double first = fb_noise(p.x, p.y, p.z), second = fb_noise(2 * p.x + 17, 2 * p.y, 2 * p.z);
        double third = fb_noise(4 * p.x + 34, 4 * p.y, 4 * p.z);
        assert_true(fb_fractal_noise(p, 1) == first);
        assert_true(fabs(fb_fractal_noise(p, 3) - (4 * first + 2 * second + third) / 7) < 1e-6);
        float many = fb_fractal_noise(p, 24);
        assert_true(many > 0 && many < 1);
    }
}

TEST(chances_directions_and_variations_are_even)
{
    FbRandom random = random_start(5);
    int hits = 0, below = 0, polar = 0;
    FbVec3 sum = {};
    for (int trial = 0; trial < TRIALS; trial++) {
        hits += fb_random_chance(&random, 0.75f);
        below += fb_random_variation(&random, 2) < -1;
        FbVec3 direction = fb_random_direction(&random);
        assert_true(fabsf(fb_dot(direction, direction) - 1) < 1e-6f);
        polar += direction.z > 0.5f; // a quarter of a sphere's area
        sum = fb_add(sum, direction);
    }
    enum { MARGIN = 350 }; // four standard deviations
    assert_in_range(hits, TRIALS * 3 / 4 - MARGIN, TRIALS * 3 / 4 + MARGIN);
    assert_in_range(below, TRIALS / 4 - MARGIN, TRIALS / 4 + MARGIN);
    assert_in_range(polar, TRIALS / 4 - MARGIN, TRIALS / 4 + MARGIN);
    assert_true(fb_length(sum) < 0.02f * TRIALS);
}

TEST(rounding_never_reaches_the_high_end)
{
    FbRandom random = random_start(1);
    for (int trial = 0; trial < 100; trial++)
        assert_true(fb_random(&random, 0x1p23f, 0x1p23f + 1) == 0x1p23f); // no float lies between
}

TEST(what_has_no_answer_is_refused)
{
    static FbRandom random;
    assert_dies(fb_random_int(&random, 4, 4), "nothing to choose from 4 up to 4");
    assert_dies(fb_random(&random, 0, INFINITY), "fb_random");
    assert_dies(fb_noise(0, NAN, 0), "fb_noise was given");
    assert_dies(fb_fractal_noise(fb_vec3(0, 0, 0), 0), "octaves = 0 is outside 1..24");
    assert_dies(fb_fractal_noise(fb_vec3(0, 0, 0), 25), "octaves = 25 is outside 1..24");
}

RUN_TESTS(T(fractal_noise_is_octaves_of_half_the_size_and_strength),
          T(chances_directions_and_variations_are_even), T(rounding_never_reaches_the_high_end),
          T(what_has_no_answer_is_refused))
