// Some rows of a picture, in any format. Colours are premultiplied sRGB values.
#pragma once

#include "image/format.h"
#include "image/image.h"

// From `top` up to, but not including, `bottom`.
typedef struct {
    int top, bottom;
} Rows;

static inline int rows_count(Rows rows)
{
    return rows.bottom - rows.top;
}

// All zeros is an empty one.
typedef struct {
    PixelFormat format;
    int width;
    Rows rows;
    void *pixels;
    size_t capacity; // in bytes; 0 if the pixels are borrowed
} Buffer;

// Leaves the content undefined.
void buffer_resize(Buffer *buffer, PixelFormat format, int width, Rows rows);
void buffer_free(Buffer *buffer);

// `y` counts from the picture's top, not the buffer's.
static inline void *buffer_at(const Buffer *buffer, int x, int y)
{
    size_t index = (size_t)(y - buffer->rows.top) * (size_t)buffer->width + (size_t)x;
    return (char *)buffer->pixels + index * format_bytes(buffer->format);
}

static inline size_t buffer_area(const Buffer *buffer)
{
    return (size_t)buffer->width * (size_t)rows_count(buffer->rows);
}

// Some of its rows, borrowed.
static inline Buffer buffer_view(const Buffer *buffer, Rows rows)
{
    return (Buffer){ buffer->format, buffer->width, rows, buffer_at(buffer, 0, rows.top), 0 };
}

// The pixels of a buffer in FORMAT_RGBA8, borrowed.
static inline Image buffer_image(const Buffer *buffer)
{
    return (Image){ buffer->width, rows_count(buffer->rows), buffer->pixels };
}

// An image's pixels, borrowed, as a picture's rows from `top` on.
static inline Buffer image_buffer(const Image *image, int top)
{
    return (Buffer){ FORMAT_RGBA8, image->width, { top, top + image->height }, image->pixels, 0 };
}

// A view of some rows in `format`: of the buffer itself if it can be, or else of a copy in `spare`.
Buffer buffer_as(const Buffer *buffer, Rows rows, PixelFormat format, Buffer *spare);

// Between any two colour formats. Rounds, and saturates.
void pixels_convert(PixelFormat from, const void *source, size_t count, PixelFormat to,
                    void *result);
// Whether all their bytes are zero.
bool pixels_are_clear(PixelFormat format, const void *pixels, size_t count);
// Fills `result` with copies of one pixel.
void pixels_repeat(PixelFormat format, const void *pixel, size_t count, void *result);
