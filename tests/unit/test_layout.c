// Shaping and setting text, in the built-in fonts.
#include "support.h"
#include "text/layout.h"

static TextCache cache;

static TextStyle plain()
{
    static Font font;
    if (!font.count)
        font = (Font){ { face_open_built_in(false) }, 1 };
    return (TextStyle){ &font, .line_height = 1.25f };
}

static const TextLayout *set(TextStyle style, const char *text)
{
    const TextLayout *layout = text_layout(&cache, &style, text);
    assert_non_null(layout);
    return layout;
}

static float width(const char *text)
{
    return set(plain(), text)->box.width;
}

// The first byte of each cluster, with a bar between lines.
static void check_lines(TextStyle style, const char *text, const char *expected)
{
    g_autoptr(GString) found = g_string_new(nullptr);
    uint32_t line = 0;
    array_each (cluster, &set(style, text)->clusters) {
        for (; line < cluster->line; line++)
            g_string_append_c(found, '|');
        g_string_append_c(found, text[cluster->offset]);
    }
    assert_string_equal(found->str, expected);
}

TEST(letters_are_kerned_joined_and_marked)
{
    assert_near(width("H"), 1540 / 2048.0, 1e-4);
    assert_true(width("AV") < width("A") + width("V") - 0.05f);
    assert_int_equal(set(plain(), "fi")->glyphs.count, 1);
    TextStyle apart = plain();
    assert_true(font_settings_put(&apart.features, "liga", 0));
    assert_int_equal(set(apart, "fi")->glyphs.count, 2);
    const TextLayout *marked = set(plain(), "q\u0301");
    assert_int_equal(marked->glyphs.count, 2);
    assert_int_equal(marked->clusters.count, 1);
    assert_near(marked->box.width, width("q"), 1e-6);
    assert_int_equal(set(plain(), "\u0644\u0627")->glyphs.count, 1); // lam and alef join
}

TEST(mixed_directions_are_ordered_for_the_eye)
{
    // Left to right: a, 1, 2, bet, alef, z.
    const Cluster *c = set(plain(), "a \u05d0\u05d1 12 z")->clusters.items;
    const int order[] = { 0, 3, 4, 2, 1, 5 };
    for (int i = 0; i < 5; i++)
        assert_true(c[order[i]].at.x < c[order[i + 1]].at.x);
    assert_int_equal(c[5].word, 3);
    c = set(plain(), "\u05d0 ab")->clusters.items;
    assert_true(c[1].at.x < c[2].at.x && c[2].at.x < c[0].at.x);
}

TEST(lines_break_where_they_should)
{
    check_lines(plain(), "\ufeffa\r\nb\rc\n\nd\te", "a|b|c||de");
    TextStyle style = plain();
    style.wrap_width = width("000 000");
    check_lines(style, "111 222   333 444 5", "111222|333444|5");
    check_lines(style, "11 22222222222", "11|222222|22222");
    check_lines(style, "abcd-mnop", "abcd-|mnop");
    check_lines(style, "111 22\u00a022", "111|2222");
    style.wrap_width = 0.01f;
    check_lines(style, "ab c", "a|b|c");
}

TEST(alignment_moves_the_box)
{
    TextStyle style = plain();
    style.align = FB_ALIGN_RIGHT;
    style.baseline = FB_TOP;
    FbBox box = set(style, "one\nthree")->box;
    assert_near(box.x, -width("three"), 1e-5);
    assert_near(box.y + box.height, 0, 1e-5);
    assert_near(box.height, 1.25 + (1901 + 483) / 2048.0, 1e-4);
    style.baseline = FB_MIDDLE;
    assert_near(set(style, "H")->glyphs.items[0].at.y, -1493 / 4096.0, 1e-5);
    style = plain();
    style.letter_spacing = 0.5f;
    assert_near(set(style, "000")->box.width, width("000") + 1, 1e-5);
    style = plain();
    style.align = FB_ALIGN_JUSTIFY;
    style.wrap_width = 3;
    const Cluster *last = &set(style, "1 2 3 44444")->clusters.items[2];
    assert_near(last->at.x + last->advance, 3, 1e-5);
}

TEST(a_fallback_supplies_only_what_is_missing)
{
    TextStyle style = plain();
    Font font = { { face_open_built_in(true), style.font->faces[0] }, 1 };
    const char *text = "H\U0001d5a0"; // a mathematical letter, which only the regular face has
    style.font = &font;
    assert_null(text_layout(&cache, &style, text));
    assert_error("(U+1D5A0) in DejaVu Sans Bold");
    font.count = 2;
    const Cluster *clusters = set(style, text)->clusters.items;
    assert_near(clusters[0].advance, 1714 / 2048.0, 1e-4);
    assert_near(clusters[1].advance, width(text + 1), 1e-6);
    text_cache_free(&cache);
    face_free(font.faces[0]);
}

TEST(bad_text_and_fonts_are_named)
{
    TextStyle style = plain();
    assert_null(text_layout(&cache, &style, "caf\xe9"));
    assert_error("byte 4 of the text, 0xE9, is not UTF-8");
    assert_null(text_layout(&cache, &style, "a\u65e5"));
    assert_error("'\u65e5' (U+65E5)");
    for (size_t size = 0; size < 400000; size = 3 * size + 5) {
        g_autoptr(GBytes) part = g_bytes_new_from_bytes(face_file(style.font->faces[0]), 0, size);
        assert_null(face_open("cut.ttf", part));
        assert_error("cut.ttf");
    }
}

RUN_TESTS(T(letters_are_kerned_joined_and_marked), T(mixed_directions_are_ordered_for_the_eye),
          T(lines_break_where_they_should), T(alignment_moves_the_box),
          T(a_fallback_supplies_only_what_is_missing), T(bad_text_and_fonts_are_named))
