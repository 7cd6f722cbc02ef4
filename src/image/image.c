#include "image/image.h"

#include "base/simd.h"

Pixel pixel_unpremultiply(Pixel pixel)
{
    unsigned red = pixel_channel(pixel, 0), green = pixel_channel(pixel, 1);
    unsigned blue = pixel_channel(pixel, 2);
    // Added light has colour but no coverage. A file needs enough alpha to carry it.
    unsigned alpha = MAX(MAX(red, green), MAX(blue, pixel_alpha(pixel)));
    if (alpha == 0)
        return 0;
    return pixel_make((red * 255 + alpha / 2) / alpha, (green * 255 + alpha / 2) / alpha,
                      (blue * 255 + alpha / 2) / alpha, alpha);
}

VECTORIZED static void fill(Pixel *pixels, size_t count, Pixel value)
{
    for (size_t i = 0; i < count; i++)
        pixels[i] = value;
}

void pixels_fill(Pixel *pixels, size_t count, Pixel value)
{
    fill(pixels, count, value);
}

void image_resize(Image *image, int width, int height)
{
    size_t area = image_area(image);
    image->width = width;
    image->height = height;
    if (image_area(image) != area) {
        g_free(image->pixels);
        image->pixels = g_new(Pixel, image_area(image));
    }
}

void image_free(Image *image)
{
    g_free(image->pixels);
    *image = (Image){};
}
