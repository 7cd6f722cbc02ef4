#include "image/mask.h"

#include "base/error.h"
#include "image/png_read.h"

static void clear(Bytes *flags, Size size)
{
    array_resize(flags, size_area(size));
    memset(flags->items, 0, flags->count);
}

static bool check_size(const Mask *mask, Size size, const char *what)
{
    return size_equal(mask->size, size) ||
           fail("the mask %s is %dx%d, but %s is %dx%d", mask->path, mask->size.width,
                mask->size.height, what, size.width, size.height);
}

bool mask_add_picture(Mask *mask, const char *path)
{
    g_auto(PngFile) file = {};
    g_auto(Image) image = {};
    if (!png_file_open(&file, path) || !png_decode(&file, &image))
        return false;
    Size size = { image.width, image.height };
    if (!mask->path) {
        mask->path = path;
        mask->size = size;
        clear(&mask->painted, size);
    }
    if (!check_size(mask, size, path))
        return false;
    for (size_t i = 0; i < mask->painted.count; i++)
        mask->painted.items[i] |= pixel_alpha(image.pixels[i]) && (image.pixels[i] & ~PIXEL_OPAQUE);
    return true;
}

bool mask_apply(const Mask *mask, Size size, Bytes *ignored, int64_t *count)
{
    ignored->count = 0;
    *count = 0;
    if (mask->path) {
        if (!check_size(mask, size, "the picture"))
            return false;
        array_append(ignored, mask->painted.items, mask->painted.count);
    } else if (mask->regions.count > 0) {
        clear(ignored, size);
    }
    array_each (region, &mask->regions) {
        if (region->x >= size.width || region->y >= size.height)
            return fail("--ignore-region %d,%d,%d,%d lies outside the picture, which is %dx%d",
                        region->x, region->y, region->width, region->height, size.width,
                        size.height);
        for (int y = region->y; y < MIN(region->y + region->height, size.height); y++)
            memset(ignored->items + (size_t)y * (size_t)size.width + region->x, 1,
                   (size_t)MIN(region->width, size.width - region->x));
    }
    int64_t sum = 0;
    array_each (flag, ignored)
        sum += *flag;
    *count = sum;
    return (size_t)sum < size_area(size) ||
           fail("there is nothing to compare: every pixel is masked or ignored");
}

void mask_free(Mask *mask)
{
    array_free(&mask->regions);
    array_free(&mask->painted);
}
