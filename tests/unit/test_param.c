// The range of a parameter, however much of it is given.
#include "scene/param.h"
#include "support.h"

static float level;
static int count;

// Either value that must be refused may be NULL.
static void check_range(FbParam spec, const char *shown, const char *lowest, const char *highest,
                        const char *below, const char *above)
{
    Params params = { 0 };
    assert_true(params_add(&params, spec));
    g_autofree char *text = param_range_text(&params.items[0]);
    assert_string_equal(text, shown);
    const char *values[] = { lowest, highest, below, above };
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *setting = g_strconcat(spec.name, "=", values[i], NULL);
        if (i < 2)
            assert_true(params_set(&params, setting, NULL));
        else if (values[i])
            assert_fails(params_set(&params, setting, NULL), "is outside");
    }
    params_free(&params);
}

TEST(a_min_alone_leaves_the_top_open)
{
    level = 2, count = 2;
    check_range((FbParam)FB_PARAM(level, "", .min = 0), "0..", "0", "1e9", "-0.001", NULL);
    check_range((FbParam)FB_PARAM(level, "", .min = -5), "-5..", "-5", "1e9", "-5.1", NULL);
    check_range((FbParam)FB_PARAM(level, "", .min = 0.5), "0.5..", "0.5", "1e9", "0.4", NULL);
    check_range((FbParam)FB_PARAM(count, "", .min = 0), "0..", "0", "2147483647", "-1", NULL);
    check_range((FbParam)FB_PARAM(count, "", .min = -3), "-3..", "-3", "7", "-4", NULL);
}

TEST(a_max_alone_starts_at_zero_if_it_is_positive)
{
    level = 1;
    check_range((FbParam)FB_PARAM(level, "", .max = 5), "0..5", "0", "5", "-1", "5.1");
    level = -2;
    check_range((FbParam)FB_PARAM(level, "", .max = 0), "..0", "-1e9", "0", NULL, "0.1");
    level = -2;
    check_range((FbParam)FB_PARAM(level, "", .max = -1), "..-1", "-1e9", "-1", NULL, "0");
}

TEST(both_bounds_hold_and_none_allows_any)
{
    level = -2;
    check_range((FbParam)FB_PARAM(level, "", .min = -5, .max = 0), "-5..0", "-5", "0", "-6", "1");
    check_range((FbParam)FB_PARAM(level, ""), "any number", "-1e9", "1e9", NULL, NULL);
    check_range((FbParam){ "level", &level, .help = "" }, "any number", "-1e9", "1e9", NULL, NULL);
}

RUN_TESTS(T(a_min_alone_leaves_the_top_open), T(a_max_alone_starts_at_zero_if_it_is_positive),
          T(both_bounds_hold_and_none_allows_any))
