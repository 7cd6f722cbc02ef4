// Numbers, options, and users' text on its way out.
#include "base/file.h"
#include "base/number.h"
#include "base/printable.h"
#include "base/shell.h"
#include "render/recipe.h"
#include "support.h"

TEST(numbers_are_read_strictly)
{
    double value = 0;
    assert_true(number_parse("-2.5e1", -100, 100, &value));
    assert_near(value, -25, 0);
    const char *malformed[] = { "", " 1", "1 ", "1,5", "0x10", "nan", "inf", "1e", "--1", "1f" };
    for (size_t i = 0; i < G_N_ELEMENTS(malformed); i++)
        assert_fails(number_parse(malformed[i], -100, 100, &value), "is not a number");
    assert_fails(number_parse("1e999", 0, 10, &value), "1e999 is outside 0..10");
    int whole = 0;
    assert_fails(integer_parse("2.0", 0, 9, &whole), "not a whole number");
    assert_fails(integer_parse("99999999999999999999", 1, 10, &whole), "outside 1..10");
}

TEST(seeds_span_64_bits)
{
    uint64_t seed = 0;
    assert_true(seed_parse("18446744073709551615", &seed));
    assert_int_equal(seed, UINT64_MAX);
    assert_false(seed_parse("18446744073709551616", &seed));
    assert_false(seed_parse("-1", &seed));
}

TEST(numbers_are_written_short_and_come_back_the_same)
{
    assert_string_equal(number_text(100).text, "100");
    assert_string_equal(float_text(0.1f).text, "0.1");
    FbRandom random = random_start(1);
    for (int i = 0; i < 2000; i++) {
        double back = 0, value = fb_random_gaussian(&random) / 3.0;
        value *= pow(10, fb_random_int(&random, -12, 20));
        assert_true(number_parse(number_text(value).text, -INFINITY, INFINITY, &back));
        assert_true(back == value);
    }
}

static bool parse(Recipe *recipe, const char *line)
{
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    return options_parse((OptionGroup[]){ { "", RECIPE_OPTIONS, recipe }, {} }, words, operands);
}

TEST(options_take_their_values_in_every_usual_way)
{
    g_auto(Recipe) recipe = {};
    assert_true(parse(
        &recipe, "-s4K --seed=7 --orbit -20,10 -D a=1 -Db=2 --lens EXACT --fps 29.970 -- --zoom"));
    assert_int_equal(recipe.size.width, 3840);
    assert_int_equal(recipe.seed, 7);
    assert_near(recipe.orbit[0], -20, 0);
    assert_string_equal(recipe.settings->pdata[1], "b=2");
    assert_int_equal(recipe.lens, LENS_EXACT);
    assert_int_equal(recipe.fps.frames, 2997);
    assert_int_equal(recipe.fps.seconds, 100);
}

TEST(bad_options_are_named)
{
    Recipe recipe = {};
    assert_fails(parse(&recipe, "--sede 1"), "did you mean '--seed'?");
    assert_fails(parse(&recipe, "--seed"), "--seed needs a value");
    assert_fails(parse(&recipe, "--transparent=no"), "takes no value");
    assert_fails(parse(&recipe, "--size 10x0"), "0 is outside 1..32768");
    assert_fails(parse(&recipe, "--fps 30/0"), "--fps 30/0");
    assert_fails(parse(&recipe, "--fps 29.9700299"), "as a fraction");
    assert_fails(parse(&recipe, "--orbit 10"), "not 2 numbers");
}

static void check_word(const char *word, const char *expected)
{
    g_autoptr(GString) command = g_string_new("");
    shell_add_word(command, word);
    assert_string_equal(command->str, expected);
}

TEST(words_are_quoted_for_the_shell)
{
    check_word("a/b-1.png", "a/b-1.png");
    check_word("", "''");
    check_word("#$(x) 'y'", "'#$(x) '\\''y'\\'''");
    check_word("\xe6\x97\xa5", "'\xe6\x97\xa5'");
    check_word("a\n\033'\xff", "$'a\\012\\033\\047\\377'");
}

TEST(text_cannot_steer_a_terminal_or_a_page)
{
    // NOLINTNEXTLINE(misc-misleading-bidirectional): the override is what is being tested
    g_autofree char *shown = printable_text("a\033[2J\xc2\x9b\xe2\x80\xae\xc3\xa9\xc3");
    assert_string_equal(shown, "a\\x1b[2J\\xc2\\x9b\\xe2\\x80\\xae\xc3\xa9\\xc3");
    g_autofree char *markup = printable_markup("<a b=\"&\001\">");
    assert_string_equal(markup, "&lt;a b=&quot;&amp;\\x01&quot;&gt;");
}

TEST(saved_text_is_cleaned)
{
    static const char SAVED[] = "\xef\xbb\xbfone\r\ntwo\rthree\r";
    g_autofree char *text = text_from_bytes(SAVED, sizeof SAVED - 1);
    assert_string_equal(text, "one\ntwo\nthree\n");
    assert_fails(text_from_bytes("\xff\xfeo\0", 4), "UTF-16");
}

RUN_TESTS(T(numbers_are_read_strictly), T(seeds_span_64_bits),
          T(numbers_are_written_short_and_come_back_the_same),
          T(options_take_their_values_in_every_usual_way), T(bad_options_are_named),
          T(words_are_quoted_for_the_shell), T(text_cannot_steer_a_terminal_or_a_page),
          T(saved_text_is_cleaned))
