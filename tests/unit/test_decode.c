#include "image/decode.h"
#include "image/png_write.h"
#include "support.h"

// Each is 2x2: red and green above, blue and white below.
// clang-format off
static const uint8_t TGA[] = { 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 0,
                               255, 0, 0, 255, 255, 255, 0, 0, 255, 0, 255, 0 };
static const uint8_t BMP[] = { 'B', 'M', 70, 0, 0, 0, 0, 0, 0, 0, 54, 0, 0, 0,
                               40, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 1, 0, 24, 0,
                               [54] = 255, 0, 0, 255, 255, 255, 0, 0, 0, 0, 255, 0, 255, 0 };
// clang-format on
static Pixel CARD[] = { 0xff0000ff, 0xff00ff00, 0xffff0000, 0xffffffff };

static void check_card(const uint8_t *bytes, size_t size)
{
    g_auto(Image) image = {};
    assert_true(image_decode("card", bytes, size, 2, &image));
    assert_true(image.width == 2 && image.height == 2);
    assert_memory_equal(image.pixels, CARD, sizeof CARD);
    assert_fails(image_decode("card", bytes, size, 1, &image), "card: 2x2 is outside the limit");
    for (size_t length = 0; length < size; length++) {
        g_autofree void *start = g_memdup2(bytes, length);
        assert_fails(image_decode("card", start, length, 2, &image), "card: ");
    }
}

TEST(a_picture_is_read_whole_and_within_the_limit_or_not_at_all)
{
    g_auto(Bytes) png = {};
    png_encode(&(Image){ 2, 2, CARD }, &png);
    check_card(png.items, png.count);
    check_card(TGA, sizeof TGA);
    check_card(BMP, sizeof BMP);
}

TEST(a_few_bytes_cannot_claim_a_huge_picture)
{
    g_auto(Image) image = {};
    uint8_t hollow[sizeof TGA];
    memcpy(hollow, TGA, sizeof TGA);
    hollow[13] = hollow[15] = 100;
    assert_fails(image_decode("x", hollow, sizeof hollow, IMAGE_MAX_SIDE, &image), "cut short");
    assert_null(image.pixels);
}

TEST(another_format_is_named)
{
    g_auto(Image) image = {};
    assert_fails(image_decode("x", "GIF89a", 6, 9, &image), "x: its format is GIF");
    assert_fails(image_decode("x", "words", 5, 9, &image), "x: not a PNG, JPEG");
}

RUN_TESTS(T(a_picture_is_read_whole_and_within_the_limit_or_not_at_all),
          T(a_few_bytes_cannot_claim_a_huge_picture), T(another_format_is_named))
