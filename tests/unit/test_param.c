// A parameter's range, however much of it is given, and the text of its value.
#include "scene/param.h"
#include "support.h"

static float level;
static int count;

// Either value that must be refused may be nullptr.
static void check_range(FbParam spec, const char *shown, const char *lowest, const char *highest,
                        const char *below, const char *above)
{
    Params params = {};
    assert_true(params_add(&params, spec));
    g_autofree char *text = param_range_text(&params.items[0]);
    assert_string_equal(text, shown);
    const char *values[] = { lowest, highest, below, above };
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *setting = g_strconcat(spec.name, "=", values[i], nullptr);
        if (i < 2)
            assert_true(params_set(&params, setting, nullptr));
        else if (values[i])
            assert_fails(params_set(&params, setting, nullptr), "is outside");
    }
    params_free(&params);
}

TEST(a_min_alone_leaves_the_top_open)
{
    level = 2, count = 2;
    check_range((FbParam)FB_PARAM(level, "", .min = 0), "0..", "0", "1e9", "-0.001", nullptr);
    check_range((FbParam)FB_PARAM(level, "", .min = -5), "-5..", "-5", "1e9", "-5.1", nullptr);
    check_range((FbParam)FB_PARAM(level, "", .min = 0.5), "0.5..", "0.5", "1e9", "0.4", nullptr);
    check_range((FbParam)FB_PARAM(count, "", .min = 0), "0..", "0", "2147483647", "-1", nullptr);
    check_range((FbParam)FB_PARAM(count, "", .min = -3), "-3..", "-3", "7", "-4", nullptr);
}

TEST(a_max_alone_starts_at_zero_if_it_is_positive)
{
    level = 1;
    check_range((FbParam)FB_PARAM(level, "", .max = 5), "0..5", "0", "5", "-1", "5.1");
    level = -2;
    check_range((FbParam)FB_PARAM(level, "", .max = 0), "..0", "-1e9", "0", nullptr, "0.1");
    level = -2;
    check_range((FbParam)FB_PARAM(level, "", .max = -1), "..-1", "-1e9", "-1", nullptr, "0");
}

TEST(both_bounds_hold_and_none_allows_any)
{
    level = -2;
    check_range((FbParam)FB_PARAM(level, "", .min = -5, .max = 0), "-5..0", "-5", "0", "-6", "1");
    check_range((FbParam)FB_PARAM(level, ""), "any number", "-1e9", "1e9", nullptr, nullptr);
    check_range((FbParam){ "level", &level, .help = "" }, "any number", "-1e9", "1e9", nullptr,
                nullptr);
}

TEST(a_double_keeps_to_its_range)
{
    static double precise = 1;
    check_range((FbParam)FB_PARAM(precise, "", .max = 2), "0..2", "0", "2", "-1", "2.000000001");
}

// A frame's recipe holds this text, so it must lose nothing of the value.
static void check_text(FbParam spec, const char *setting, const char *expected)
{
    Params params = {};
    assert_true(params_add(&params, spec) && params_set(&params, setting, nullptr));
    assert_string_equal(params.items[0].text, expected);
    params_free(&params);
}

TEST(colours_and_flags_are_written_exactly)
{
    static FbColor ink;
    check_text((FbParam)FB_PARAM(ink, ""), "ink=#10203040", "#10203040");
    check_text((FbParam)FB_PARAM(ink, ""), "ink=0.5,0,1", "0.5,0,1,1");
    check_text((FbParam)FB_PARAM(ink, ""), "ink=1,0,0,0.2", "#ff000033");
    static bool wire = true;
    const char *settings[] = { "wire=off", "wire=on",  "wire=false", "wire=TRUE",
                               "wire=no",  "wire=yes", "wire=0",     "wire=1" };
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        check_text((FbParam)FB_PARAM(wire, ""), settings[i], i % 2 ? "on" : "off");
}

TEST(a_choice_or_a_file_that_is_none_is_refused)
{
    static const char *image;
    Params params = {};
    count = 2;
    assert_fails(params_add(&params, (FbParam)FB_PARAM(count, "", .choices = FB_CHOICES("a", "b"))),
                 "starts as one of its choices");
    assert_true(params_add(&params, (FbParam)FB_PARAM(image, "")));
    assert_fails(params_set(&params, "image=", nullptr), "names no file");
    params_free(&params);
}

RUN_TESTS(T(a_min_alone_leaves_the_top_open), T(a_max_alone_starts_at_zero_if_it_is_positive),
          T(both_bounds_hold_and_none_allows_any), T(a_double_keeps_to_its_range),
          T(colours_and_flags_are_written_exactly), T(a_choice_or_a_file_that_is_none_is_refused))
