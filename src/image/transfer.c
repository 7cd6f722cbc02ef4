#include "image/transfer.h"

INLINE Rgba load(const float *pixel)
{
    return (Rgba){ pixel[0], pixel[1], pixel[2], pixel[3] };
}

INLINE void store(Rgba color, float *pixel)
{
    pixel[0] = color.red;
    pixel[1] = color.green;
    pixel[2] = color.blue;
    pixel[3] = color.alpha;
}

VECTORIZED static void decode(float *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        store(rgba_decode(load(pixels + 4 * i)), pixels + 4 * i);
}

VECTORIZED static void encode(float *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        store(rgba_encode(load(pixels + 4 * i)), pixels + 4 * i);
}

void pixels_decode(void *pixels, size_t count)
{
    decode(pixels, count);
}

void pixels_encode(void *pixels, size_t count)
{
    encode(pixels, count);
}

// A pixel with less alpha than `least` becomes all zeros.
VECTORIZED static void unpremultiply(float *pixels, size_t count, float least)
{
    for (size_t i = 0; i < count; i++) {
        Rgba c = rgba_unpremultiply(load(pixels + 4 * i));
        float kept = c.alpha < least ? 0 : 1;
        store((Rgba){ c.red * kept, c.green * kept, c.blue * kept, c.alpha }, pixels + 4 * i);
    }
}

void buffer_unpremultiply(const Buffer *buffer, const Buffer *result)
{
    enum { SPAN = 256 };
    float pixels[4 * SPAN];
    for (int y = result->rows.top; y < result->rows.bottom; y++) {
        for (int x = 0; x < result->width; x += SPAN) {
            size_t count = (size_t)MIN(SPAN, result->width - x);
            const void *source = buffer_at(buffer, x, y);
            if (pixels_are_clear(buffer->format, source, count)) {
                memset(buffer_at(result, x, y), 0, count * format_bytes(result->format));
                continue;
            }
            pixels_convert(buffer->format, source, count, FORMAT_RGBA32F, pixels);
            unpremultiply(pixels, count, 0.5f / format_white(result->format));
            pixels_convert(FORMAT_RGBA32F, pixels, count, result->format, buffer_at(result, x, y));
        }
    }
}
