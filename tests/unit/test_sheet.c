// Contact sheets, and the alpha of the pixels on their way to one.
#include "output/sheet.h"
#include "support.h"

static void make_sheet(Sheet *sheet, const char *label)
{
    static Pixel clear[16 * 16];
    assert_true(sheet_open(sheet, (Size){ 16, 16 }, 1, 5));
    sheet_place(sheet, 0, &(Image){ 16, 16, clear }, label);
}

TEST(a_small_clear_thumbnail_shows_checks_and_its_number)
{
    Sheet worded, bare;
    make_sheet(&worded, "frame 128");
    make_sheet(&bare, "128");
    assert_int_equal(worded.image.width, 12 + 16 + 12); // with no empty columns
    assert_int_equal(image_row(&worded.image, 12)[12], 0xff909090);
    assert_int_equal(image_row(&worded.image, 12)[20], 0xffb8b8b8);
    assert_memory_equal(worded.image.pixels, bare.image.pixels,
                        image_area(&bare.image) * sizeof(Pixel));
    sheet_close(&worded);
    sheet_close(&bare);
}

TEST(straight_alpha_is_the_nearest_and_loses_no_light)
{
    for (unsigned alpha = 0; alpha < 256; alpha++) {
        for (unsigned level = 0; level < 256; level++) {
            Pixel pixel = pixel_make(level, level / 2, 0, alpha);
            Pixel straight = pixel_unpremultiply(pixel);
            unsigned carrier = MAX(alpha, level); // added light has more colour than alpha
            assert_int_equal(pixel_premultiply(straight), pixel_make(level, level / 2, 0, carrier));
            assert_true(!carrier ||
                        fabs(pixel_channel(straight, 0) - 255.0 * level / carrier) <= 0.5);
        }
    }
}

RUN_TESTS(T(a_small_clear_thumbnail_shows_checks_and_its_number),
          T(straight_alpha_is_the_nearest_and_loses_no_light))
