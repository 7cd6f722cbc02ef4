// Easing, springs, looping noise and OKLab, against published values and their own equations.
#include "canvas/oklab.h"
#include "support.h"

TEST(every_curve_runs_from_0_to_1_without_a_jump)
{
    for (FbEase ease = FB_EASE_LINEAR; ease <= FB_EASE_IN_OUT_BOUNCE; ease++) {
        assert_true(fb_ease(ease, -3) == 0 && fb_ease(ease, 0) == 0);
        assert_true(fb_ease(ease, 1) == 1 && fb_ease(ease, INFINITY) == 1);
        for (int i = 0; i < 10000; i++)
            assert_near(fb_ease(ease, i / 1e4f), fb_ease(ease, (i + 1) / 1e4f), 0.015);
    }
}

TEST(curves_have_penners_values)
{
    assert_near(fb_ease(FB_EASE_IN_SINE, 2 / 3.0f), 0.5, 1e-6);
    assert_near(fb_ease(FB_EASE_OUT_QUAD, 0.5f), 0.75, 1e-6);
    assert_near(fb_ease(FB_EASE_IN_OUT_CUBIC, 0.25f), 0.0625, 1e-6);
    assert_near(fb_ease(FB_EASE_IN_QUINT, 0.5f), 0.03125, 1e-6);
    assert_near(fb_ease(FB_EASE_OUT_EXPO, 0.2f), 0.75, 1e-6);
    assert_near(fb_ease(FB_EASE_OUT_CIRC, 0.4f), 0.8, 1e-6);
    assert_near(fb_ease(FB_EASE_IN_BACK, 0.42f), -0.1, 1e-4);
    assert_near(fb_ease(FB_EASE_OUT_ELASTIC, 0.15f), 1 + exp2(-1.5), 1e-5);
    assert_near(fb_ease(FB_EASE_OUT_BOUNCE, 0.2f), 7.5625 * 0.04, 1e-6);
    assert_near(fb_ease(FB_EASE_OUT_BOUNCE, 2.25f / 2.75f), 0.9375, 1e-6);
    assert_near(fb_ease_bezier(0.25f, 0.1f, 0.25f, 1, 0.5f), 0.8024, 1e-4); // CSS's `ease`
}

TEST(a_tween_holds_still_outside_its_seconds)
{
    assert_true(fb_tween(0.9, 1, 3, FB_EASE_OUT_BACK) == 0);
    assert_near(fb_tween(1.5, 1, 3, FB_EASE_LINEAR), 0.25, 1e-6);
    assert_true(fb_tween(1.9, 2, 2, FB_EASE_LINEAR) == 0 && fb_tween(2, 2, 2, FB_EASE_LINEAR) == 1);
    assert_dies(fb_tween(0, 3, 1, FB_EASE_LINEAR), "before it starts");
    assert_dies(fb_ease(FB_EASE_LINEAR, NAN), "not a number");
}

TEST(a_spring_follows_its_equation_of_motion)
{
    const float bounces[] = { -0.6f, 0, 0.4f, 1 }, dampings[] = { 2.5f, 1, 0.6f, 0 };
    for (int i = 0; i < 4; i++) {
        double x = 0, speed = 3, rate = 2 * G_PI / 0.8, dt = 1e-5;
        for (int step = 1; step <= 150000; step++) {
            speed += dt * (rate * rate * (1 - x) - 2 * dampings[i] * rate * speed);
            x += dt * speed;
            if (step % 10000 == 0)
                assert_near(fb_spring(step * dt, (FbSpring){ 0.8f, bounces[i], 3 }), x, 2e-4);
        }
    }
    assert_true(fb_spring(-1, (FbSpring){}) == 0 &&
                fb_spring(1e6, (FbSpring){ .bounce = -0.9f }) == 1);
}

TEST(looping_noise_has_no_seam)
{
    double change = 0;
    for (int i = 0; i < 200; i++) {
        float x = 0.37f * (float)i, step = 1 / 1024.0f, start = fb_loop_noise(x, 1, 0, 3);
        assert_true(start == fb_loop_noise(x, 1, 1, 3));
        assert_near(fb_loop_noise(x, 1, step, 3) - start, start - fb_loop_noise(x, 1, 1 - step, 3),
                    1e-4);
        change += fabsf(fb_loop_noise(x, 1, 0.5f, 3) - start);
    }
    assert_true(change / 200 > 0.1);
}

TEST(oklab_has_the_published_primaries)
{
    FbVec3 red = oklab_from_color(fb_rgb(0xff0000)), blue = oklab_from_color(fb_rgb(0x0000ff));
    assert_near(fb_length(fb_sub(red, fb_vec3(0.62796f, 0.22486f, 0.12585f))), 0, 1e-4);
    assert_near(fb_length(fb_sub(blue, fb_vec3(0.45201f, -0.03246f, -0.31153f))), 0, 1e-4);
    assert_near(fb_mix_oklab(fb_gray(0), fb_gray(1), 0.5f).g, 0.38857,
                1e-4); // an eighth of the light
    FbColor faded = fb_mix_oklab(fb_rgb(0xff8000), fb_rgba(0), 0.75f);
    assert_near(faded.g, 128 / 255.0, 1e-4);
    assert_near(faded.a, 0.25, 1e-6);
    // Too vivid for sRGB: it keeps its lightness and hue.
    FbVec3 reduced = oklab_from_color(fb_oklch(0.7f, 0.4f, 0.125f));
    assert_near(reduced.x, 0.7, 2e-3);
    assert_near(reduced.y, reduced.z, 2e-3);
    assert_true(reduced.y > 0.1f);
}

RUN_TESTS(T(every_curve_runs_from_0_to_1_without_a_jump), T(curves_have_penners_values),
          T(a_tween_holds_still_outside_its_seconds), T(a_spring_follows_its_equation_of_motion),
          T(looping_noise_has_no_seam), T(oklab_has_the_published_primaries))
