#include "image/png_deflate.h"

#include "base/error.h"
#include "base/simd.h"
#include "image/png_filter.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

DeflateSum deflate_join(DeflateSum before, DeflateSum band)
{
    if (before.length == 0)
        return band;
    return (DeflateSum){ adler32_combine(before.adler, band.adler, (z_off_t)band.length),
                         before.length + band.length };
}

// Packs and filters one row after another.
typedef struct {
    const Buffer *buffer;
    int channels, pixel_size;
    size_t row_size; // without the byte that names the filter
    uint8_t *memory, *row, *above;
} Scanlines;

// Here rows count from the buffer's first.
static const void *row_of(const Buffer *buffer, int y)
{
    return buffer_at(buffer, 0, buffer->rows.top + y);
}

static Scanlines rows_open(const Buffer *buffer, int channels)
{
    Scanlines rows = { buffer, channels,
                       .pixel_size = channels * (int)format_bytes(buffer->format) / 4 };
    rows.row_size = (size_t)buffer->width * (size_t)rows.pixel_size;
    rows.memory = g_malloc0(2 * (FILTER_MARGIN + rows.row_size));
    rows.row = rows.memory + FILTER_MARGIN;
    rows.above = rows.row + rows.row_size + FILTER_MARGIN;
    return rows;
}

// The high byte goes first.
static void pack_deep(const uint16_t *rgba, size_t count, size_t channels, uint8_t *restrict bytes)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 0; channel < channels; channel++, bytes += 2) {
            bytes[0] = (uint8_t)(rgba[4 * i + channel] >> 8);
            bytes[1] = (uint8_t)rgba[4 * i + channel];
        }
    }
}

VECTORIZED static void drop_alpha(const uint8_t *rgba, size_t count, uint8_t *restrict rgb)
{
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = rgba[4 * i];
        rgb[3 * i + 1] = rgba[4 * i + 1];
        rgb[3 * i + 2] = rgba[4 * i + 2];
    }
}

static void rows_load(Scanlines *rows, int y)
{
    uint8_t *spare = rows->above;
    rows->above = rows->row;
    rows->row = spare;
    const void *pixels = row_of(rows->buffer, y);
    size_t width = (size_t)rows->buffer->width;
    if (rows->buffer->format == FORMAT_RGBA16)
        pack_deep(pixels, width, (size_t)rows->channels, rows->row);
    else if (rows->channels == 4)
        memcpy(rows->row, pixels, rows->row_size);
    else
        drop_alpha(pixels, width, rows->row);
}

static void rows_filter(const Scanlines *rows, int y, Filter filter, uint8_t *line)
{
    // The row above a band's first belongs to another worker.
    line[0] = (uint8_t)(y == 0 && filter > FILTER_SUB ? FILTER_SUB : filter);
    png_filter_row(line[0], rows->row, rows->above, rows->row_size, rows->pixel_size, line + 1);
}

// Filtering turns gradients into small, repeating numbers. But in flat colours it only multiplies
// the values that antialiased edges take, so there a row is better left alone.
VECTORIZED static bool has_gradients(const Pixel *pixels, size_t count)
{
    enum { GENTLE = 6 };
    const uint8_t *bytes = (const uint8_t *)pixels;
    uint32_t gentle = 0, steep = 0;
    for (size_t i = 0; i < 4 * (count - 1); i++) {
        uint8_t step = (uint8_t)abs(bytes[i + 4] - bytes[i]);
        gentle += step > 0 && step <= GENTLE;
        steep += step > GENTLE;
    }
    return 3 * gentle >= steep;
}

// About how many symbols deflate will need: it takes each run of equal pixels at once.
VECTORIZED static uint32_t count_changes(const uint8_t *bytes, size_t size, size_t pixel_size)
{
    uint32_t changes = 0;
    for (size_t i = pixel_size; i < size; i++)
        changes += bytes[i] != bytes[i - pixel_size];
    return changes;
}

// Neither is always the better, so a batch goes by its first row.
static Filter sub_or_paeth(const Scanlines *rows, int y, uint8_t *line)
{
    uint32_t changes[2];
    for (int i = 0; i < 2; i++) {
        rows_filter(rows, y, i ? FILTER_PAETH : FILTER_SUB, line);
        changes[i] = count_changes(line + 1, rows->row_size, (size_t)rows->pixel_size);
    }
    return changes[1] <= changes[0] ? FILTER_PAETH : FILTER_SUB;
}

typedef struct {
    struct isal_zstream stream;
    uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
    Bytes lines; // a batch, filtered
} Packer;

static void packer_start(Packer *packer)
{
    isal_deflate_init(&packer->stream);
    packer->stream.level = 1;
    packer->stream.level_buf = packer->workspace;
    packer->stream.level_buf_size = sizeof packer->workspace;
}

// After a flush, what comes next is free to start afresh.
static void pack_lines(Packer *packer, bool flush, Bytes *out)
{
    enum { ROOM = 128 << 10 };
    struct isal_zstream *stream = &packer->stream;
    stream->next_in = packer->lines.items;
    stream->avail_in = (uint32_t)packer->lines.count;
    stream->flush = flush ? FULL_FLUSH : NO_FLUSH;
    do {
        array_reserve(out, out->count + ROOM);
        stream->next_out = out->items + out->count;
        stream->avail_out = ROOM;
        if (isal_deflate(stream) != COMP_OK)
            die("ISA-L could not compress a frame");
        out->count += ROOM - stream->avail_out;
    } while (stream->avail_out == 0 || stream->avail_in > 0);
}

static DeflateSum sum_of(const Bytes *lines)
{
    return (DeflateSum){ isal_adler32(1, lines->items, lines->count), lines->count };
}

// A batch of rows that all repeat the one above, as in an empty sky, is compressed only once.
static DeflateSum add_repeats(Packer *packer, size_t line_size, int count, Bytes *out)
{
    static Bytes packed;
    static DeflateSum sum;
    static size_t packed_line_size;
    if (packed_line_size != line_size) { // the count follows from it
        packed_line_size = line_size;
        array_resize(&packer->lines, line_size * (size_t)count);
        memset(packer->lines.items, 0, packer->lines.count);
        for (size_t at = 0; at < packer->lines.count; at += line_size)
            packer->lines.items[at] = FILTER_UP;
        packed.count = 0;
        pack_lines(packer, true, &packed);
        sum = sum_of(&packer->lines);
    }
    array_append(out, packed.items, packed.count);
    return sum;
}

static bool repeats_row_above(const Buffer *buffer, int y, int count)
{
    return y + count <= rows_count(buffer->rows) &&
           memcmp(row_of(buffer, y - 1), row_of(buffer, y),
                  (size_t)count * (size_t)buffer->width * format_bytes(buffer->format)) == 0;
}

static DeflateSum deflate_fast(const Buffer *buffer, int channels, Bytes *out)
{
    enum { BATCH_BYTES = 128 << 10 }; // stays in the cache between filtering and compressing
    static Packer packer;
    packer_start(&packer);
    Scanlines rows = rows_open(buffer, channels);
    size_t line_size = rows.row_size + 1;
    int batch = (int)(BATCH_BYTES / line_size) + 1;
    DeflateSum sum = {};
    for (int y = 0; y < rows_count(buffer->rows);) {
        int end = MIN(y + batch, rows_count(buffer->rows));
        Filter filter = buffer->format == FORMAT_RGBA16 ||
                                has_gradients(row_of(buffer, (y + end) / 2), (size_t)buffer->width)
                            ? FILTER_PAETH
                            : FILTER_NONE;
        array_resize(&packer.lines, (size_t)(end - y) * line_size);
        for (uint8_t *line = packer.lines.items; y < end; y++, line += line_size) {
            rows_load(&rows, y);
            if (filter == FILTER_PAETH && line == packer.lines.items)
                filter = sub_or_paeth(&rows, y, line);
            rows_filter(&rows, y, filter, line);
        }
        sum = deflate_join(sum, sum_of(&packer.lines));
        bool repeats = repeats_row_above(buffer, y, batch);
        pack_lines(&packer, repeats || y == rows_count(buffer->rows), out);
        for (; repeats; repeats = repeats_row_above(buffer, y += batch, batch))
            sum = deflate_join(sum, add_repeats(&packer, line_size, batch, out));
    }
    g_free(rows.memory);
    return sum;
}

// The PNG specification's advice, and libpng's default: the least sum of magnitudes wins.
static Filter most_promising_filter(const Scanlines *rows, int y, uint8_t *line)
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

static DeflateSum deflate_with_zlib(const Buffer *buffer, int channels, bool filtered, Bytes *out)
{
    enum { LEVEL = 8, RAW_DEFLATE = -MAX_WBITS, MEMORY_LEVEL = 8, ROOM = 64 << 10 };
    z_stream stream = {};
    if (deflateInit2(&stream, LEVEL, Z_DEFLATED, RAW_DEFLATE, MEMORY_LEVEL,
                     filtered ? Z_FILTERED : Z_DEFAULT_STRATEGY) != Z_OK)
        die("out of memory");
    Scanlines rows = rows_open(buffer, channels);
    size_t line_size = rows.row_size + 1;
    uint8_t *line = g_malloc(line_size);
    uint32_t adler = 1;
    for (int y = 0; y < rows_count(buffer->rows); y++) {
        rows_load(&rows, y);
        rows_filter(&rows, y, filtered ? most_promising_filter(&rows, y, line) : FILTER_NONE, line);
        adler = isal_adler32(adler, line, line_size);
        stream.next_in = line;
        stream.avail_in = (uInt)line_size;
        do {
            array_reserve(out, out->count + ROOM);
            stream.next_out = out->items + out->count;
            stream.avail_out = ROOM;
            deflate(&stream, y + 1 == rows_count(buffer->rows) ? Z_SYNC_FLUSH : Z_NO_FLUSH);
            out->count += ROOM - stream.avail_out;
        } while (stream.avail_out == 0);
    }
    deflateEnd(&stream);
    g_free(line);
    g_free(rows.memory);
    return (DeflateSum){ adler, line_size * (size_t)rows_count(buffer->rows) };
}

// Shaded pictures shrink best when filtered, and those in flat colours when left alone.
static DeflateSum deflate_small(const Buffer *buffer, int channels, Bytes *out)
{
    g_auto(Bytes) plain = {};
    size_t start = out->count;
    DeflateSum filtered_sum = deflate_with_zlib(buffer, channels, true, out);
    DeflateSum plain_sum = deflate_with_zlib(buffer, channels, false, &plain);
    if (out->count - start <= plain.count)
        return filtered_sum;
    out->count = start;
    array_append(out, plain.items, plain.count);
    return plain_sum;
}

DeflateSum png_deflate(const Buffer *rows, int channels, Compression compression, Bytes *out)
{
    return compression == COMPRESSION_SMALL ? deflate_small(rows, channels, out)
                                            : deflate_fast(rows, channels, out);
}
