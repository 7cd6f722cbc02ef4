#include "image/linear.h"
#include "image/png_filter.h"
#include "image/png_read.h"
#include "image/png_write.h"
#include "support.h"

#include <png.h>

static void write_in_bands(FbRandom *random, const PngFormat *format, const Image *image,
                           Bytes *out)
{
    DeflateSum sum = {};
    for (int top = 0, count = 0; top < image->height; top += count) {
        count = fb_random_int(random, 1, image->height - top + 1);
        Image rows = { image->width, count, image_row(image, top) };
        sum = deflate_join(sum, png_write_band(format, &rows, top, out));
    }
    png_write_ending(sum, out);
}

// Both our own quick reader and libpng's, which shares no code with our writer.
static void check_reads_as(PngFile *file, const Image *image)
{
    g_auto(Image) back = {};
    assert_true(png_file_parse(file, "x"));
    assert_true(png_decode(file, &back));
    assert_memory_equal(back.pixels, image->pixels, image_area(image) * sizeof(Pixel));

    png_image reader = { .version = PNG_IMAGE_VERSION };
    assert_true(png_image_begin_read_from_memory(&reader, file->bytes.items, file->bytes.count));
    reader.format = PNG_FORMAT_RGBA;
    memset(back.pixels, 0, image_area(image) * sizeof(Pixel));
    assert_true(png_image_finish_read(&reader, nullptr, back.pixels, 0, nullptr));
    assert_int_equal(reader.warning_or_error, 0);
    assert_memory_equal(back.pixels, image->pixels, image_area(image) * sizeof(Pixel));
}

TEST(any_picture_in_any_bands_comes_back)
{
    FbRandom random = random_start(2);
    for (int trial = 0; trial < 120; trial++) {
        bool is_large = trial % 6 == 0;
        PngFormat format = { .has_alpha = trial % 4 < 2,
                             .compression = trial % 5 == 1 ? COMPRESSION_SMALL : COMPRESSION_FAST };
        format.size.width = fb_random_int(&random, 1, is_large ? 3000 : 40);
        format.size.height = fb_random_int(&random, 1, is_large ? 300 : 40);
        g_auto(Image) image =
            random_image(&random, format.size.width, format.size.height, format.has_alpha);
        g_auto(PngFile) file = {};
        write_in_bands(&random, &format, &image, &file.bytes);
        check_reads_as(&file, &image);
    }
}

TEST(every_filter_is_undone)
{
    enum { WIDTH = 300 };
    FbRandom random = random_start(3);
    for (int trial = 0; trial < 200; trial++) {
        g_auto(Image) image = random_image(&random, WIDTH + 1, 2, true);
        image_row(&image, 0)[0] = image_row(&image, 1)[0] = 0; // the margins
        const uint8_t *above = (uint8_t *)(image_row(&image, 0) + 1),
                      *row = (uint8_t *)(image_row(&image, 1) + 1);
        uint8_t filtered[4 * WIDTH], back[FILTER_MARGIN + 4 * WIDTH] = {};
        png_filter_row(trial % FILTER_COUNT, row, above, sizeof filtered, 3 + trial % 2, filtered);
        png_unfilter_row(trial % FILTER_COUNT, filtered, above, sizeof filtered, 3 + trial % 2,
                         back + FILTER_MARGIN);
        assert_memory_equal(back + FILTER_MARGIN, row, sizeof filtered);
    }
}

TEST(no_cut_and_no_flipped_byte_goes_unnoticed)
{
    FbRandom random = random_start(4);
    g_auto(Image) image = random_image(&random, 9, 7, true);
    g_auto(PngFile) file = {};
    png_encode(&image, &file.bytes);
    size_t size = file.bytes.count;
    for (size_t at = 0; at < size; at++) {
        file.bytes.items[at] ^= 0x10;
        assert_fails(png_file_parse(&file, "name.png"), "name.png");
        file.bytes.items[at] ^= 0x10;
        file.bytes.count = at;
        assert_false(png_file_parse(&file, "name.png"));
        assert_true(file.cut_short);
        file.bytes.count = size;
    }
    assert_true(png_file_parse(&file, "name.png"));
}

TEST(text_does_not_make_pixels_differ)
{
    FbRandom random = random_start(5);
    g_auto(Image) image = random_image(&random, 20, 20, false);
    g_auto(PngFile) plain = {}, noted = {}, changed = {};
    png_encode(&image, &plain.bytes);
    PngFormat format = { { 20, 20 }, .texts = (const char *[]){ "key", "value", nullptr } };
    png_write_ending(png_write_band(&format, &image, 0, &noted.bytes), &noted.bytes);
    image.pixels[17] ^= 1;
    png_encode(&image, &changed.bytes);
    assert_true(png_file_parse(&plain, "") && png_file_parse(&noted, "") &&
                png_file_parse(&changed, ""));
    assert_true(png_file_same_pixels(&plain, &noted));
    assert_false(png_file_same_pixels(&plain, &changed));
    g_autofree char *text = png_file_text(&noted, "key");
    assert_string_equal(text, "value");
}

TEST(every_level_survives_linear_light)
{
    for (unsigned level = 0; level < 256; level++) {
        Pixel pixel = pixel_make(level, 255 - level, level / 2, 255);
        assert_int_equal(
            pixel_from_light(linear_tables(), light_from_pixel(linear_tables(), pixel)), pixel);
    }
    assert_int_equal(level_from_light(linear_tables(), 0.5f), 188);
}

RUN_TESTS(T(any_picture_in_any_bands_comes_back), T(every_filter_is_undone),
          T(no_cut_and_no_flipped_byte_goes_unnoticed), T(text_does_not_make_pixels_differ),
          T(every_level_survives_linear_light))
