#include "output/checksum.h"

#include "image/png_read.h"

#include <isa-l/crc.h>
#include <png.h>
#include <zlib.h>

#define KEYWORD "flipbook:checksum"
#define SUM_FORMAT "%08x"

Checksum checksum_of_band(const Image *rows, DeflateSum stream)
{
    size_t size = image_area(rows) * sizeof(Pixel);
    return (Checksum){ stream, crc32_gzip_refl(0, (const unsigned char *)rows->pixels, size),
                       size };
}

Checksum checksum_join(Checksum before, Checksum band)
{
    return (Checksum){ deflate_join(before.stream, band.stream),
                       crc32_combine(before.crc, band.crc, (z_off_t)band.size),
                       before.size + band.size };
}

void checksum_end_png(Checksum sum, Bytes *out)
{
    g_autofree char *text =
        g_strdup_printf(SUM_FORMAT " " SUM_FORMAT, (unsigned)sum.crc, (unsigned)sum.stream.adler);
    png_write_ending_with_text(sum.stream, KEYWORD, text, out);
}

// True if the compressed pixels end as we ended them, which spares decoding them.
static bool has_our_ending(const PngFile *file, const char *text)
{
    enum { ENDING_SIZE = 6, ADLER_SIZE = 4 };
    const PngChunk *last = nullptr;
    array_each (chunk, &file->chunks)
        last = png_chunk_is(chunk, "IDAT") ? chunk : last;
    if (!last || last->size != ENDING_SIZE)
        return false;
    g_autofree char *adler =
        g_strdup_printf(SUM_FORMAT, png_get_uint_32(last->data + ENDING_SIZE - ADLER_SIZE));
    return g_str_has_suffix(text, adler);
}

PixelState checksum_verify(const PngFile *file)
{
    g_autofree char *text = png_file_text(file, KEYWORD);
    if (text && has_our_ending(file, text))
        return PIXELS_UNCHANGED;
    Image image = {};
    PixelState state = PIXELS_UNREADABLE;
    if (png_decode(file, &image)) {
        g_autofree char *crc =
            g_strdup_printf(SUM_FORMAT, (unsigned)checksum_of_band(&image, (DeflateSum){}).crc);
        state = text && g_str_has_prefix(text, crc) ? PIXELS_UNCHANGED : PIXELS_CHANGED;
    }
    image_free(&image);
    return state;
}
