#include "image/png_deflate.h"

#include "base/error.h"
#include "base/simd.h"
#include "image/png_filter.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

// Packs and filters one row after another.
typedef struct {
    const Image *image;
    int pixel_size;
    size_t row_size; // without the byte that names the filter
    uint8_t *memory, *row, *above;
} Rows;

static Rows rows_open(const Image *image, bool has_alpha)
{
    Rows rows = { .image = image, .pixel_size = has_alpha ? 4 : 3 };
    rows.row_size = (size_t)image->width * (size_t)rows.pixel_size;
    rows.memory = g_malloc0(2 * (FILTER_MARGIN + rows.row_size));
    rows.row = rows.memory + FILTER_MARGIN;
    rows.above = rows.row + rows.row_size + FILTER_MARGIN;
    return rows;
}

VECTORIZED static void drop_alpha(const uint8_t *rgba, size_t count, uint8_t *restrict rgb)
{
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = rgba[4 * i];
        rgb[3 * i + 1] = rgba[4 * i + 1];
        rgb[3 * i + 2] = rgba[4 * i + 2];
    }
}

static void rows_load(Rows *rows, int y)
{
    uint8_t *spare = rows->above;
    rows->above = rows->row;
    rows->row = spare;
    const uint8_t *pixels = (const uint8_t *)image_row(rows->image, y);
    if (rows->pixel_size == 4)
        memcpy(rows->row, pixels, rows->row_size);
    else
        drop_alpha(pixels, (size_t)rows->image->width, rows->row);
}

static void rows_filter(const Rows *rows, int y, Filter filter, uint8_t *line)
{
    // The row above a band's first belongs to another worker.
    line[0] = (uint8_t)(y == 0 && filter > FILTER_SUB ? FILTER_SUB : filter);
    png_filter_row(line[0], rows->row, rows->above, rows->row_size, rows->pixel_size, line + 1);
}

static DeflateSum deflate_fast(const Image *image, bool has_alpha, Bytes *out)
{
    enum { BATCH_BYTES = 192 << 10 }; // stays in the cache between filtering and compressing
    static uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
    static struct isal_zstream stream;
    isal_deflate_init(&stream);
    stream.level = 1;
    stream.level_buf = workspace;
    stream.level_buf_size = sizeof workspace;

    Rows rows = rows_open(image, has_alpha);
    size_t line_size = rows.row_size + 1;
    int batch_rows = (int)(BATCH_BYTES / line_size) + 1;
    uint8_t *batch = g_malloc((size_t)batch_rows * line_size);
    uint32_t adler = 1;
    for (int y = 0; y < image->height;) {
        size_t size = 0;
        for (int end = MIN(y + batch_rows, image->height); y < end; y++, size += line_size) {
            rows_load(&rows, y);
            rows_filter(&rows, y, FILTER_UP, batch + size);
        }
        adler = isal_adler32(adler, batch, size);
        stream.next_in = batch;
        stream.avail_in = (uint32_t)size;
        stream.flush = y == image->height ? FULL_FLUSH : NO_FLUSH;
        do {
            array_reserve(out, out->count + BATCH_BYTES);
            stream.next_out = out->items + out->count;
            stream.avail_out = BATCH_BYTES;
            if (isal_deflate(&stream) != COMP_OK)
                die("ISA-L could not compress a frame");
            out->count += BATCH_BYTES - stream.avail_out;
        } while (stream.avail_out == 0 || stream.avail_in > 0);
    }
    g_free(batch);
    g_free(rows.memory);
    return (DeflateSum){ adler, line_size * (size_t)image->height };
}

// The PNG specification's advice, and libpng's default: the least sum of magnitudes wins.
static Filter most_promising_filter(const Rows *rows, int y, uint8_t *line)
{
    Filter best = FILTER_NONE;
    size_t least = SIZE_MAX;
    for (Filter filter = 0; filter < FILTER_COUNT; filter++) {
        rows_filter(rows, y, filter, line);
        size_t sum = 0;
        for (size_t i = 1; i <= rows->row_size; i++)
            sum += (size_t)abs((int8_t)line[i]);
        if (sum < least) {
            least = sum;
            best = filter;
        }
    }
    return best;
}

static DeflateSum deflate_with_zlib(const Image *image, bool has_alpha, bool filtered, Bytes *out)
{
    enum { LEVEL = 8, RAW_DEFLATE = -MAX_WBITS, MEMORY_LEVEL = 8, ROOM = 64 << 10 };
    z_stream stream = { 0 };
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, RAW_DEFLATE, MEMORY_LEVEL,
                     filtered ? Z_FILTERED : Z_DEFAULT_STRATEGY) != Z_OK)
        die("out of memory");
    Rows rows = rows_open(image, has_alpha);
    size_t line_size = rows.row_size + 1;
    uint8_t *line = g_malloc(line_size);
    uint32_t adler = 1;
    for (int y = 0; y < image->height; y++) {
        rows_load(&rows, y);
        rows_filter(&rows, y, filtered ? most_promising_filter(&rows, y, line) : FILTER_NONE, line);
        adler = isal_adler32(adler, line, line_size);
        stream.next_in = line;
        stream.avail_in = (uInt)line_size;
        do {
            array_reserve(out, out->count + ROOM);
            stream.next_out = out->items + out->count;
            stream.avail_out = ROOM;
            deflate(&stream, y + 1 == image->height ? Z_SYNC_FLUSH : Z_NO_FLUSH);
            out->count += ROOM - stream.avail_out;
        } while (stream.avail_out == 0);
    }
    deflateEnd(&stream);
    g_free(line);
    g_free(rows.memory);
    return (DeflateSum){ adler, line_size * (size_t)image->height };
}

// Shaded pictures shrink best when filtered, and those in flat colours when left alone.
static DeflateSum deflate_small(const Image *image, bool has_alpha, Bytes *out)
{
    g_auto(Bytes) plain = { 0 };
    size_t start = out->count;
    DeflateSum filtered_sum = deflate_with_zlib(image, has_alpha, true, out);
    DeflateSum plain_sum = deflate_with_zlib(image, has_alpha, false, &plain);
    if (out->count - start <= plain.count)
        return filtered_sum;
    out->count = start;
    array_append(out, plain.items, plain.count);
    return plain_sum;
}

DeflateSum png_deflate(const Image *rows, bool has_alpha, Compression compression, Bytes *out)
{
    return compression == COMPRESSION_SMALL ? deflate_small(rows, has_alpha, out)
                                            : deflate_fast(rows, has_alpha, out);
}
