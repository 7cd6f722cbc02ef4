#include "support.h"

jmp_buf before_death;

void escape_death()
{
    longjmp(before_death, 1);
}

void check_near(double actual, double expected, double margin, const char *file, int line)
{
    if (isnan(actual) || isnan(expected))
        _assert_true(false, "a number, not NaN", file, line);
    _assert_float_equal((float)actual, (float)expected, (float)margin, file, line);
}

void check_error(const char *words, const char *file, int line)
{
    if (!strstr(error_last()->message, words))
        _assert_string_equal(error_last()->message, words, file, line);
}

FbCanvas *fresh_canvas()
{
    static FbCanvas canvas;
    canvas_begin_frame(&canvas, (Viewpoint){ 200, 100, .pixel_scale = 1, .zoom = 1 });
    return &canvas;
}

Image random_image(FbRandom *random, int width, int height, bool has_alpha)
{
    Image image = {};
    image_resize(&image, width, height);
    Pixel color = 0;
    for (size_t at = 0; at < image_area(&image);) {
        int kind = fb_random_int(random, 0, 4);
        size_t length = (size_t)fb_random_int(random, 1, kind == 0 ? 80 * width : 200);
        for (; length > 0 && at < image_area(&image); length--, at++) {
            if (kind == 1)
                color = (Pixel)fb_random_int(random, INT_MIN, INT_MAX);
            color += kind == 2 ? 0x01020103 : 0;
            bool repeats = kind == 0 && at >= (size_t)width;
            image.pixels[at] =
                repeats ? image.pixels[at - (size_t)width] : color | (has_alpha ? 0 : PIXEL_OPAQUE);
        }
    }
    return image;
}
