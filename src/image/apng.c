#include "image/apng.h"

#include "base/error.h"
#include "image/png_read.h"
#include "image/samples.h"

#include <png.h>

enum { DISPOSE_NONE, DISPOSE_CLEAR, DISPOSE_RESTORE };
enum { BLEND_REPLACE, BLEND_OVER };
enum { ANIMATION_SIZE = 8, CONTROL_SIZE = 26, SEQUENCE_SIZE = 4 };

static bool fail_damaged(const Apng *apng, const char *why)
{
    return fail("%s: the animated PNG is damaged: %s", apng->file->path, why);
}

static bool is_data(const PngChunk *chunk)
{
    return png_chunk_is(chunk, "IDAT") || png_chunk_is(chunk, "fdAT");
}

bool apng_open(Apng *apng, const PngFile *file)
{
    const PngChunk *animation = png_file_chunk(file, "acTL"), *still = png_file_chunk(file, "IDAT");
    *apng = (Apng){ file, animation, png_file_chunk(file, "PLTE"), png_file_chunk(file, "tRNS"),
                    .frame_count = 1 };
    if (!animation)
        return true;
    uint32_t sequence = 0, controls = 0;
    array_each (chunk, &file->chunks) {
        bool is_control = png_chunk_is(chunk, "fcTL");
        if (!is_control && !png_chunk_is(chunk, "fdAT"))
            continue;
        if (chunk->size < SEQUENCE_SIZE || png_get_uint_32(chunk->data) != sequence++ ||
            (!is_control && (chunk < still || controls == 0)))
            return fail_damaged(apng, "its chunks are out of order");
        controls += is_control;
    }
    if (animation->size != ANIMATION_SIZE || animation > still || controls == 0 ||
        png_get_uint_32(animation->data) != controls)
        return fail_damaged(apng, "it does not have the frames that it announces");
    apng->frame_count = (int)controls + (png_file_chunk(file, "fcTL") > still);
    apng->plays = (int)MIN(png_get_uint_32(animation->data + 4), INT_MAX);
    return true;
}

static bool read_control(const Apng *apng, const PngChunk *chunk, ApngFrame *frame)
{
    if (chunk->size != CONTROL_SIZE)
        return fail_damaged(apng, "a frame has no proper header");
    const uint8_t *data = chunk->data;
    int64_t width = png_get_uint_32(data + 4), height = png_get_uint_32(data + 8);
    int64_t x = png_get_uint_32(data + 12), y = png_get_uint_32(data + 16);
    if (x + width > apng->file->width || y + height > apng->file->height)
        return fail_damaged(apng, "a frame lies outside the picture");
    int ticks = png_get_uint_16(data + 20), ticks_a_second = png_get_uint_16(data + 22);
    *frame = (ApngFrame){ (int)x,
                          (int)y,
                          { (int)width, (int)height },
                          (double)ticks / (ticks_a_second ? ticks_a_second : 100),
                          data[24],
                          data[25] };
    return (frame->disposal <= DISPOSE_RESTORE && frame->blending <= BLEND_OVER) ||
           fail_damaged(apng, "a frame is to be drawn in an unknown way");
}

// Decodes the data from the next chunk up to the next frame's, by making a PNG of it alone.
static bool decode_frame(Apng *apng, Size size, bool is_deep, void *pixels)
{
    const PngFile *file = apng->file;
    g_auto(PngFile) alone = {};
    uint8_t header[PNG_HEADER_SIZE];
    memcpy(header, file->chunks.items->data, sizeof header);
    png_save_int_32(header, size.width);
    png_save_int_32(header + 4, size.height);
    array_append(&alone.bytes, file->content.data, PNG_SIGNATURE_SIZE);
    png_append_chunk(&alone.bytes, "IHDR", header, sizeof header);
    if (apng->palette)
        png_append_chunk(&alone.bytes, "PLTE", apng->palette->data, apng->palette->size);
    if (apng->transparency)
        png_append_chunk(&alone.bytes, "tRNS", apng->transparency->data, apng->transparency->size);
    for (; apng->next_chunk < file->chunks.count; apng->next_chunk++) {
        const PngChunk *chunk = &file->chunks.items[apng->next_chunk];
        size_t start = png_chunk_is(chunk, "fdAT") ? SEQUENCE_SIZE : 0;
        if (png_chunk_is(chunk, "fcTL"))
            break;
        if (is_data(chunk))
            png_append_chunk(&alone.bytes, "IDAT", chunk->data + start, chunk->size - start);
    }
    png_append_chunk(&alone.bytes, "IEND", "", 0);
    return png_file_parse(&alone, file->path) && png_decode_samples(&alone, is_deep, pixels);
}

static void blend_row(const void *source, int count, bool is_deep, void *canvas)
{
    for (size_t i = 0; i < (size_t)count; i++) {
        Levels over = levels_at(source, is_deep, i), under = levels_at(canvas, is_deep, i);
        if (over[3] == 0)
            continue;
        float showing = under[3] * (1 - over[3] / 255), alpha = over[3] + showing;
        Levels mixed = (over * over[3] + under * showing) / alpha;
        mixed[3] = alpha;
        levels_store(canvas, is_deep, i, mixed);
    }
}

// Where one of the last frame's rows lies on the canvas.
static uint8_t *row_of_last(const Apng *apng, bool is_deep, void *canvas, int row)
{
    size_t pixel = (size_t)(apng->last.y + row) * (size_t)apng->file->width + (size_t)apng->last.x;
    return (uint8_t *)canvas + pixel * samples_pixel_bytes(is_deep);
}

static void dispose(const Apng *apng, bool is_deep, void *canvas)
{
    size_t row_size = (size_t)apng->last.size.width * samples_pixel_bytes(is_deep);
    for (int row = 0; row < apng->last.size.height; row++) {
        uint8_t *target = row_of_last(apng, is_deep, canvas, row);
        if (apng->last.disposal == DISPOSE_CLEAR)
            memset(target, 0, row_size);
        else if (apng->last.disposal == DISPOSE_RESTORE)
            memcpy(target, apng->behind.items + (size_t)row * row_size, row_size);
    }
}

static void draw(Apng *apng, const uint8_t *pixels, bool is_deep, void *canvas)
{
    size_t row_size = (size_t)apng->last.size.width * samples_pixel_bytes(is_deep);
    apng->behind.count = 0;
    for (int row = 0; row < apng->last.size.height; row++, pixels += row_size) {
        uint8_t *target = row_of_last(apng, is_deep, canvas, row);
        if (apng->last.disposal == DISPOSE_RESTORE)
            array_append(&apng->behind, target, row_size);
        if (apng->last.blending == BLEND_OVER)
            blend_row(pixels, apng->last.size.width, is_deep, target);
        else
            memcpy(target, pixels, row_size);
    }
}

bool apng_next_frame(Apng *apng, bool is_deep, void *canvas, double *delay)
{
    const PngFile *file = apng->file;
    *delay = 0;
    if (!apng->animation)
        return png_decode_samples(file, is_deep, canvas);
    // The canvas starts clear, and a still that is no part of the animation leaves it so.
    ApngFrame whole = { .size = { file->width, file->height }, .disposal = DISPOSE_CLEAR };
    if (apng->next_chunk == 0)
        apng->last = whole;
    dispose(apng, is_deep, canvas);
    apng->last = whole;
    const PngChunk *chunk = &file->chunks.items[apng->next_chunk];
    while (!png_chunk_is(chunk, "fcTL") && !is_data(chunk))
        chunk++;
    if (!is_data(chunk)) {
        if (!read_control(apng, chunk, &apng->last))
            return false;
        chunk++;
    }
    apng->next_chunk = (size_t)(chunk - file->chunks.items);
    g_autofree uint8_t *pixels =
        g_malloc(size_area(apng->last.size) * samples_pixel_bytes(is_deep));
    if (!decode_frame(apng, apng->last.size, is_deep, pixels))
        return false;
    draw(apng, pixels, is_deep, canvas);
    *delay = apng->last.delay;
    return true;
}

void apng_close(Apng *apng)
{
    array_free(&apng->behind);
}
