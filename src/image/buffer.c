#include "image/buffer.h"

#include "base/simd.h"

void buffer_resize(Buffer *buffer, PixelFormat format, int width, Rows rows)
{
    *buffer = (Buffer){ format, width, rows, buffer->pixels, buffer->capacity };
    size_t bytes = buffer_area(buffer) * format_bytes(format);
    if (bytes > buffer->capacity) {
        g_free(buffer->pixels);
        buffer->pixels = g_malloc(buffer->capacity = bytes);
    }
}

void buffer_free(Buffer *buffer)
{
    g_free(buffer->pixels);
    *buffer = (Buffer){};
}

Buffer buffer_as(const Buffer *buffer, Rows rows, PixelFormat format, Buffer *spare)
{
    if (buffer->format == format)
        return buffer_view(buffer, rows);
    buffer_resize(spare, format, buffer->width, rows);
    pixels_convert(buffer->format, buffer_at(buffer, 0, rows.top), buffer_area(spare), format,
                   spare->pixels);
    return buffer_view(spare, rows);
}

INLINE void convert(PixelFormat from, const void *restrict source, size_t channels, PixelFormat to,
                    void *restrict result)
{
    const float white = format_white(to), scale = white / format_white(from);
    for (size_t i = 0; i < channels; i++) {
        float value = scale * (from == FORMAT_RGBA8    ? (float)((const uint8_t *)source)[i]
                               : from == FORMAT_RGBA16 ? (float)((const uint16_t *)source)[i]
                                                       : ((const float *)source)[i]);
        if (from == FORMAT_RGBA32F) {
            value = value > 0 ? value : 0;
            value = value < white ? value : white;
        }
        if (to == FORMAT_RGBA8)
            ((uint8_t *)result)[i] = (uint8_t)(int)(value + 0.5f);
        else if (to == FORMAT_RGBA16)
            ((uint16_t *)result)[i] = (uint16_t)(int)(value + 0.5f);
        else
            ((float *)result)[i] = value;
    }
}

VECTORIZED static void convert_any(PixelFormat from, const void *source, size_t channels,
                                   PixelFormat to, void *result)
{
    if (from == FORMAT_RGBA8 && to == FORMAT_RGBA16)
        convert(FORMAT_RGBA8, source, channels, FORMAT_RGBA16, result);
    else if (from == FORMAT_RGBA8)
        convert(FORMAT_RGBA8, source, channels, FORMAT_RGBA32F, result);
    else if (from == FORMAT_RGBA16 && to == FORMAT_RGBA8)
        convert(FORMAT_RGBA16, source, channels, FORMAT_RGBA8, result);
    else if (from == FORMAT_RGBA16)
        convert(FORMAT_RGBA16, source, channels, FORMAT_RGBA32F, result);
    else if (to == FORMAT_RGBA8)
        convert(FORMAT_RGBA32F, source, channels, FORMAT_RGBA8, result);
    else
        convert(FORMAT_RGBA32F, source, channels, FORMAT_RGBA16, result);
}

void pixels_convert(PixelFormat from, const void *source, size_t count, PixelFormat to,
                    void *result)
{
    if (from == to)
        memcpy(result, source, count * format_bytes(to));
    else
        convert_any(from, source, 4 * count, to, result);
}

bool pixels_are_clear(PixelFormat format, const void *pixels, size_t count)
{
    const uint8_t *bytes = pixels;
    size_t size = count * format_bytes(format);
    return size == 0 || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

INLINE void repeat(size_t size, const char *pixel, size_t count, char *restrict result)
{
    for (size_t i = 0; i < count; i++)
        memcpy(result + i * size, pixel, size);
}

VECTORIZED static void repeat_any(size_t size, const void *pixel, size_t count, void *result)
{
    if (size == 4)
        repeat(4, pixel, count, result);
    else if (size == 8)
        repeat(8, pixel, count, result);
    else
        repeat(16, pixel, count, result);
}

void pixels_repeat(PixelFormat format, const void *pixel, size_t count, void *result)
{
    repeat_any(format_bytes(format), pixel, count, result);
}
