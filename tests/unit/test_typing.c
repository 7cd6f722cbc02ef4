// What people type, at its edges, and what they are told.
#include "base/number.h"
#include "base/options.h"
#include "base/printable.h"
#include "base/suggest.h"
#include "job/range.h"
#include "output/destination.h"
#include "support.h"

TEST(a_list_has_just_its_count_of_numbers_each_in_range)
{
    double values[2];
    assert_fails(number_parse_list("1,2,3", 2, 0, 9, values), "is not 2 numbers");
    assert_fails(number_parse_list("1,-2", 2, 0, 9, values), "1,-2: -2 is outside 0..9");
    assert_true(number_parse_list("-0, 9", 2, 0, 9, values));
    assert_true(!signbit(values[0]) && values[1] == 9); // or -0 would make another recipe
}

static const Option OPTIONS[] = { { "--out", "PATH", &OPTION_TEXT, 0, "where", .letter = 'o' },
                                  {} };

TEST(a_lone_hyphen_is_an_operand_and_an_empty_text_a_mistake)
{
    const char *out = nullptr;
    const OptionGroup groups[] = { { "Output", OPTIONS, &out }, {} };
    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    assert_true(options_parse(groups, (char *[]){ "-", "-o", "-", nullptr }, operands));
    assert_true(operands->len == 1 && g_str_equal(out, "-"));
    assert_fails(options_set(groups, "--out", ""), "--out '' is empty");

    char help[100] = "";
    FILE *stream = fmemopen(help, sizeof help, "w");
    options_print_help(groups, stream);
    fclose(stream);
    assert_non_null(strstr(help, "Output:\n  -o, --out PATH "));
}

TEST(only_a_near_name_is_suggested)
{
    static const char *const KNOWN[] = { "aperture", "ab", "transparent", nullptr };
    assert_fails(fail_unknown("thing", "APERTUR", KNOWN), "did you mean 'aperture'?");
    assert_fails(fail_unknown("thing", "ba", KNOWN), "did you mean 'ab'?");
    assert_fails(fail_unknown("thing", "trans", KNOWN), "did you mean 'transparent'?");
    assert_fails(fail_unknown("thing", "wholly", KNOWN), "choose from aperture, ab, transparent");
    assert_fails(fail_unknown("thing", "any", &KNOWN[3]), "there are none");
}

TEST(a_name_cannot_begin_a_new_line)
{
    g_autofree char *shown = printable_text("a\xe2\x80\xa8z\xe2\x80\xa9");
    assert_string_equal(shown, "a\\xe2\\x80\\xa8z\\xe2\\x80\\xa9");
}

TEST(a_range_reaches_the_last_frame_but_not_the_next_loop)
{
    assert_true(range_complete(&(Range){ 1, LAST_FRAME, .step = 1 }, 0));
    Range range = { .step = 6 };
    assert_true(range_complete(&range, 360));
    assert_int_equal(range_last(range), 354);
    Shard shard;
    assert_fails(OPTION_SHARD.parse(nullptr, "3", &shard), "3 is not I/N");
}

TEST(a_frame_number_has_a_limit_of_digits)
{
    Destination destination;
    assert_true(destination_parse(&destination, "%018d.png"));
    assert_fails(destination_parse(&destination, "%019d.png"), "limit of 18 digits");
}

TEST(only_a_frames_exact_name_is_a_frames)
{
    Destination destination = destination_folder("frames");
    const char *others[] = { "00042.png.bak", "00042.jpg", "000421.png", "0042.png", "00042" };
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++)
        assert_int_equal(destination_frame_of(&destination, others[i]), -1);
}

RUN_TESTS(T(a_list_has_just_its_count_of_numbers_each_in_range),
          T(a_lone_hyphen_is_an_operand_and_an_empty_text_a_mistake),
          T(only_a_near_name_is_suggested), T(a_name_cannot_begin_a_new_line),
          T(a_range_reaches_the_last_frame_but_not_the_next_loop),
          T(a_frame_number_has_a_limit_of_digits), T(only_a_frames_exact_name_is_a_frames))
