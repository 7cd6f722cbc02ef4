#include "image/png_write.h"

#include "base/draft.h"
#include "base/error.h"

#include <png.h>

static void on_error(png_structp, png_const_charp message)
{
    die("libpng: %s", message);
}

static void on_bytes(png_structp png, png_bytep bytes, size_t size)
{
    Bytes *out = png_get_io_ptr(png);
    array_append(out, bytes, size);
}

static png_structp writer_open(Bytes *out)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, nullptr);
    if (!png)
        die("out of memory");
    png_set_write_fn(png, out, on_bytes, nullptr);
    return png;
}

static void write_header(png_structp png, const PngFormat *format, int bits)
{
    png_infop info = png_create_info_struct(png);
    png_set_IHDR(png, info, (png_uint_32)format->size.width, (png_uint_32)format->size.height, bits,
                 format->is_grey     ? PNG_COLOR_TYPE_GRAY
                 : format->has_alpha ? PNG_COLOR_TYPE_RGBA
                                     : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!format->is_data)
        png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_uint_32 per_metre = (png_uint_32)(format->dpi / 0.0254 + 0.5);
    if (per_metre > 0)
        png_set_pHYs(png, info, per_metre, per_metre, PNG_RESOLUTION_METER);
    for (const char *const *pair = format->texts; pair && pair[0]; pair += 2) {
        png_text text = { .compression = PNG_TEXT_COMPRESSION_NONE,
                          .key = (char *)pair[0],
                          .text = (char *)pair[1] };
        png_set_text(png, info, &text, 1);
    }
    png_write_info(png, info);
    png_destroy_info_struct(png, &info);
}

DeflateSum png_write_buffer(const PngFormat *format, const Buffer *rows, Bytes *out)
{
    static const unsigned char ZLIB_HEADER[] = { 0x78, 0x01 };
    g_auto(Bytes) data = {};
    png_structp png = writer_open(out);
    if (rows->rows.top == 0) {
        write_header(png, format, rows->format == FORMAT_RGBA16 ? 16 : 8);
        array_append(&data, ZLIB_HEADER, sizeof ZLIB_HEADER);
    }
    int channels = format->is_grey ? 1 : 3 + format->has_alpha;
    DeflateSum sum = png_deflate(rows, channels, format->compression, &data);
    enum { CHUNK_BYTES = 4 << 20 }; // under the 8,000,000 that libpng's readers take by default
    for (size_t start = 0; start < data.count; start += CHUNK_BYTES)
        png_write_chunk(png, (png_const_bytep) "IDAT", data.items + start,
                        MIN(data.count - start, CHUNK_BYTES));
    png_destroy_write_struct(&png, nullptr);
    return sum;
}

DeflateSum png_write_band(const PngFormat *format, const Image *rows, int top, Bytes *out)
{
    Buffer buffer = image_buffer(rows, top);
    return png_write_buffer(format, &buffer, out);
}

void png_write_ending_with_text(DeflateSum sum, const char *keyword, const char *text, Bytes *out)
{
    png_byte ending[6] = { 0x03, 0x00 }; // an empty final block, then the checksum
    png_save_uint_32(ending + 2, (png_uint_32)sum.adler);
    png_structp png = writer_open(out);
    png_write_chunk(png, (png_const_bytep) "IDAT", ending, sizeof ending);
    if (keyword) {
        g_autofree char *chunk = g_strconcat(keyword, " ", text, nullptr);
        size_t size = strlen(chunk);
        chunk[strlen(keyword)] = '\0';
        png_write_chunk(png, (png_const_bytep) "tEXt", (png_const_bytep)chunk, size);
    }
    png_write_chunk(png, (png_const_bytep) "IEND", nullptr, 0);
    png_destroy_write_struct(&png, nullptr);
}

void png_write_ending(DeflateSum sum, Bytes *out)
{
    png_write_ending_with_text(sum, nullptr, nullptr, out);
}

void png_encode(const Image *image, Bytes *out)
{
    Pixel common = PIXEL_OPAQUE;
    for (size_t i = 0; i < image_area(image); i++)
        common &= image->pixels[i];
    PngFormat format = { { image->width, image->height }, .has_alpha = common != PIXEL_OPAQUE };
    png_write_ending(png_write_band(&format, image, 0, out), out);
}

bool png_save(const char *path, const Image *image)
{
    g_auto(Bytes) file = {};
    png_encode(image, &file);
    return file_replace(path, file.items, file.count);
}
