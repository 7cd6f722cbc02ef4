#include "image/diff.h"
#include "support.h"

static Difference measure(const Image *a, const Image *b)
{
    g_auto(Clusters) strays = {};
    return diff_measure((Pair){ a->pixels, b->pixels, { a->width, a->height }, false, nullptr }, 2,
                        &strays);
}

TEST(the_order_of_the_pictures_does_not_matter)
{
    FbRandom random = random_start(6);
    for (int trial = 0; trial < 200; trial++) {
        int width = fb_random_int(&random, 1, 150), height = 1 + trial % 20;
        g_auto(Image) a = random_image(&random, width, height, trial % 2);
        g_auto(Image) b = random_image(&random, width, height, trial % 3);
        Difference forth = measure(&a, &b), back = measure(&b, &a);
        assert_memory_equal(&forth, &back, sizeof forth);
        assert_int_equal(measure(&a, &a).differing, 0);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static int flood(Image *image, int x, int y)
{
    if (x < 0 || y < 0 || x >= image->width || y >= image->height ||
        image_row(image, y)[x] == PIXEL_OPAQUE)
        return 0;
    image_row(image, y)[x] = PIXEL_OPAQUE;
    int size = 1;
    for (int i = 0; i < 9; i++)
        size += flood(image, x + i % 3 - 1, y + i / 3 - 1);
    return size;
}

TEST(clusters_are_those_that_a_flood_fill_finds)
{
    enum { WIDTH = 70, HEIGHT = 20 };
    FbRandom random = random_start(7);
    g_auto(Image) black = {}, specks = {};
    image_resize(&black, WIDTH, HEIGHT);
    image_resize(&specks, WIDTH, HEIGHT);
    pixels_fill(black.pixels, image_area(&black), PIXEL_OPAQUE);
    for (int trial = 0; trial < 300; trial++) {
        for (size_t i = 0; i < image_area(&specks); i++)
            specks.pixels[i] =
                PIXEL_OPAQUE | (fb_random_chance(&random, (float)trial / 600) ? 9 : 0);
        Difference difference = measure(&black, &specks);
        int largest = 0, all = 0;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int size = flood(&specks, i % WIDTH, i / WIDTH);
            largest = MAX(largest, size);
            all += size;
        }
        assert_int_equal(difference.largest_cluster, largest);
        assert_int_equal(difference.strays, all);
    }
}

TEST(the_figures_are_right)
{
    Pixel before[] = { 0xff000000, 0xff000000, 0xff000000, 0xff000000 };
    Pixel after[] = { 0xff000000, 0xff000002, 0xff000000, 0xff001e00 };
    Difference difference = measure(&(Image){ 2, 2, before }, &(Image){ 2, 2, after });
    assert_int_equal(difference.differing, 2);
    assert_int_equal(difference.strays, 1);
    assert_near(difference.worst, 30, 0);
    assert_true(difference.worst_x == 1 && difference.worst_y == 1);
    assert_near(difference.psnr, 10 * log10(255.0 * 255 * 12 / (4 + 900)), 1e-4);
}

RUN_TESTS(T(the_order_of_the_pictures_does_not_matter),
          T(clusters_are_those_that_a_flood_fill_finds), T(the_figures_are_right))
