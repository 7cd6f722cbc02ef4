#include "image/png_read.h"

#include "base/error.h"
#include "base/simd.h"
#include "image/png_filter.h"

#include <isa-l/igzip_lib.h>
#include <png.h>

// ---- Any PNG, through libpng ----

static void on_error(png_structp png, png_const_charp message)
{
    fail("the PNG is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp, png_const_charp)
{
}

static void on_read(png_structp png, png_bytep bytes, size_t size)
{
    ByteView *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "it ends too soon");
    memcpy(bytes, rest->data, size);
    rest->data += size;
    rest->size -= size;
}

static void read_rows(png_structp png, png_infop info, bool deep, uint8_t *pixels)
{
    // Only tRNS bears on the pixels. The others could make us inflate text without end.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_set_chunk_malloc_max(png, 0);
    png_read_info(png, info);
    png_set_expand(png);
    if (deep) {
        png_set_expand_16(png);
        png_set_swap(png);
    } else {
        png_set_scale_16(png);
    }
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < png_get_image_height(png, info); y++)
            png_read_row(png, pixels + y * png_get_rowbytes(png, info), nullptr);
    }
}

static bool decode_any(const PngFile *file, bool deep, void *pixels)
{
    ByteView rest = file->content;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info)
        die("out of memory");
    png_set_read_fn(png, &rest, on_read);
    volatile bool ok = false;
    if (setjmp(png_jmpbuf(png)) == 0) {
        read_rows(png, info, deep, pixels);
        ok = true;
    }
    png_destroy_read_struct(&png, &info, nullptr);
    return ok || fail_within("%s", file->path);
}

// ---- What renderers write, several times faster through ISA-L ----

// ISA-L takes any size of window for granted.
static bool has_sound_window(const PngFile *file)
{
    enum { LARGEST = 7 };
    const PngChunk *data = png_file_chunk(file, "IDAT");
    return data->size > 0 && data->data[0] >> 4 <= LARGEST;
}

static bool is_plain(const PngFile *file)
{
    return has_sound_window(file) && file->bit_depth == 8 && !file->interlaced &&
           !png_file_chunk(file, "tRNS") &&
           (file->color_type == PNG_COLOR_TYPE_RGB || file->color_type == PNG_COLOR_TYPE_RGBA);
}

typedef struct {
    struct inflate_state state;
    const PngChunk *next, *end;
    int status;
} Inflater;

static bool inflate_into(Inflater *inflater, uint8_t *out, size_t size)
{
    struct inflate_state *state = &inflater->state;
    state->next_out = out;
    state->avail_out = (uint32_t)size;
    for (;;) {
        inflater->status = isal_inflate(state);
        if (inflater->status != ISAL_DECOMP_OK)
            return false;
        if (state->avail_out == 0)
            return true;
        if (state->avail_in > 0 || inflater->next == inflater->end ||
            !png_chunk_is(inflater->next, "IDAT"))
            return false;
        state->next_in = (uint8_t *)inflater->next->data;
        state->avail_in = inflater->next++->size;
    }
}

VECTORIZED static void add_alpha(const uint8_t *rgb, size_t count, uint8_t *restrict rgba)
{
    for (size_t i = 0; i < count; i++) {
        rgba[4 * i] = rgb[3 * i];
        rgba[4 * i + 1] = rgb[3 * i + 1];
        rgba[4 * i + 2] = rgb[3 * i + 2];
        rgba[4 * i + 3] = 255;
    }
}

static bool decode_plain(const PngFile *file, Image *image)
{
    Inflater inflater;
    isal_inflate_init(&inflater.state);
    inflater.state.crc_flag = ISAL_ZLIB;
    inflater.next = png_file_chunk(file, "IDAT");
    inflater.end = file->chunks.items + file->chunks.count;

    enum { BATCH_BYTES = 256 << 10 }; // ISA-L copies its window for every call
    int pixel_size = file->color_type == PNG_COLOR_TYPE_RGBA ? 4 : 3;
    size_t row_size = (size_t)image->width * (size_t)pixel_size, line_size = row_size + 1;
    int batch_rows = (int)(BATCH_BYTES / line_size) + 1;
    size_t padded = FILTER_MARGIN + row_size;
    uint8_t *memory = g_malloc0(2 * padded + (size_t)batch_rows * line_size);
    uint8_t *batch = memory + 2 * padded;
    bool ok = true;
    for (int y = 0; ok && y < image->height; y++) {
        if (y % batch_rows == 0)
            ok = inflate_into(&inflater, batch,
                              (size_t)MIN(batch_rows, image->height - y) * line_size);
        const uint8_t *line = batch + (size_t)(y % batch_rows) * line_size;
        ok = ok && line[0] < FILTER_COUNT;
        uint8_t *row = memory + FILTER_MARGIN + (size_t)(y % 2) * padded;
        const uint8_t *above = memory + FILTER_MARGIN + (size_t)(1 - y % 2) * padded;
        png_unfilter_row(line[0], line + 1, above, row_size, pixel_size, row);
        if (pixel_size == 4)
            memcpy(image_row(image, y), row, row_size);
        else
            add_alpha(row, (size_t)image->width, (uint8_t *)image_row(image, y));
    }
    g_free(memory);
    // Asking for one byte more takes the stream to its end, and through its checksum.
    uint8_t surplus = 0;
    return ok && !inflate_into(&inflater, &surplus, 1) && inflater.status == ISAL_DECOMP_OK &&
           inflater.state.block_state == ISAL_BLOCK_FINISH;
}

bool png_decode_samples(const PngFile *file, bool is_deep, void *samples)
{
    // Whatever the quick way balks at goes to libpng, which reads it or says what is wrong.
    return (!is_deep && is_plain(file) &&
            decode_plain(file, &(Image){ file->width, file->height, samples })) ||
           decode_any(file, is_deep, samples);
}

bool png_decode(const PngFile *file, Image *image)
{
    image_resize(image, file->width, file->height);
    return png_decode_samples(file, false, image->pixels);
}
