// The blur and the sRGB curves, against their formulas.
#include "image/blur.h"
#include "image/transfer.h"
#include "support.h"

enum { WIDTH = 301, HEIGHT = 203 };

static const Rows ALL = { 0, HEIGHT };

static float *pixel_at(const Buffer *buffer, int x, int y)
{
    return buffer_at(buffer, x, y);
}

typedef struct {
    int left, top, right, bottom;
} Box;

static Buffer white_box(Box box)
{
    Buffer buffer = {};
    buffer_resize(&buffer, FORMAT_RGBA32F, WIDTH, ALL);
    memset(buffer.pixels, 0, buffer.capacity);
    for (int y = box.top; y < box.bottom; y++)
        pixels_repeat(FORMAT_RGBA32F, (float[]){ 1, 1, 1, 1 }, (size_t)(box.right - box.left),
                      pixel_at(&buffer, box.left, y));
    return buffer;
}

// The share of a Gaussian about a pixel that lies between two edges, of all that is in the picture.
static double share(double pixel, double sigma, int from, int to, int length)
{
    double scale = 1 / (G_SQRT2 * sigma), middle = CLAMP(pixel, 0, length - 1) + 0.5;
    return (erf((to - middle) * scale) - erf((from - middle) * scale)) /
           (erf((length - middle) * scale) + erf(middle * scale));
}

TEST(a_blurred_box_is_the_product_of_two_error_functions)
{
    FbRandom random = random_start(1);
    Buffer result = white_box((Box){});
    for (int trial = 0; trial < 40; trial++) {
        Blur blur = { .sigma = 0.05f * powf(1.26f, (float)trial) };
        if (blur.sigma > 4) { // a shift by part of a pixel is a slight blur of its own
            blur.shift_x = fb_random(&random, -20, 20);
            blur.shift_y = fb_random(&random, -20, 20);
        }
        int left = fb_random_int(&random, 0, 99),
            top = trial % 3 ? fb_random_int(&random, 0, 99) : 0;
        Box box = { left, top, trial % 4 ? left + 1 + 5 * trial : WIDTH, top + 100 };
        Buffer source = white_box(box);
        blur_apply(&blur, &source, HEIGHT, &result);
        for (int y = 0; y < HEIGHT; y++) {
            double down = share(y - (double)blur.shift_y, blur.sigma, box.top, box.bottom, HEIGHT);
            for (int x = 0; x < WIDTH; x += 3) {
                double across =
                    share(x - (double)blur.shift_x, blur.sigma, box.left, box.right, WIDTH);
                assert_near(pixel_at(&result, x, y)[x % 4], across * down, 2.0 / 255);
            }
        }
        buffer_free(&source);
    }
    buffer_free(&result);
}

TEST(a_band_needs_only_its_reach_and_equals_the_whole)
{
    FbRandom random = random_start(2);
    Image image = random_image(&random, WIDTH, HEIGHT, true);
    memset(image_row(&image, 60), 0, (size_t)50 * WIDTH * sizeof(Pixel));
    Buffer source = image_buffer(&image, 0), whole = white_box((Box){}), band = {};
    for (int trial = 0; trial < 60; trial++) {
        Blur blur = { fb_random(&random, 0, 14),  0,   (float)(trial % 5 - 2) * 7.3f, trial % 3,
                      { 0.1f, 0.2f, 0.3f, 0.5f }, 0.4f };
        blur_apply(&blur, &source, HEIGHT, &whole);
        int top = fb_random_int(&random, 0, HEIGHT - 20), reach = blur_reach(&blur);
        Buffer near =
            buffer_view(&source, (Rows){ MAX(top - reach, 0), MIN(top + 20 + reach, HEIGHT) });
        buffer_resize(&band, FORMAT_RGBA32F, WIDTH, (Rows){ top, top + 20 });
        blur_apply(&blur, &near, HEIGHT, &band);
        assert_memory_equal(band.pixels, pixel_at(&whole, 0, top), band.capacity);
    }
    image_free(&image);
    buffer_free(&whole);
    buffer_free(&band);
}

TEST(every_deep_level_decodes_by_the_standard_and_comes_back_as_itself)
{
    for (int level = 0; level <= 65535; level++) {
        double value = level / 65535.0;
        float light = srgb_decode((float)value);
        assert_near(light, value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4),
                    2e-6);
        assert_int_equal((int)(65535 * srgb_encode(light) + 0.5f), level);
    }
}

RUN_TESTS(T(a_blurred_box_is_the_product_of_two_error_functions),
          T(a_band_needs_only_its_reach_and_equals_the_whole),
          T(every_deep_level_decodes_by_the_standard_and_comes_back_as_itself))
