#include "image/png_file.h"

#include "base/error.h"
#include "base/file.h"

#include <isa-l/crc.h>
#include <png.h>

enum {
    CHUNK_FRAME_SIZE = 12, // length, type and checksum
    START_SIZE = 4096,     // holds the text of nearly every frame
    DEFLATE_MAX_RATIO = 1032,
};

static bool fail_cut_short(PngFile *file)
{
    file->cut_short = true;
    return fail(file->content.size ? "the PNG is cut short" : "the file is empty");
}

// Collects chunks up to the first of type `last`.
static bool split_chunks(PngFile *file, const char *last)
{
    const uint8_t *at = file->content.data, *end = at + file->content.size;
    if (at < end && png_sig_cmp(at, 0, MIN(file->content.size, PNG_SIGNATURE_SIZE)) != 0)
        return fail("not a PNG file");
    if (file->content.size < PNG_SIGNATURE_SIZE)
        return fail_cut_short(file);
    for (at += PNG_SIGNATURE_SIZE; end - at >= CHUNK_FRAME_SIZE;) {
        PngChunk chunk = { .data = at + 8, .size = png_get_uint_32(at) };
        memcpy(chunk.type, at + 4, sizeof chunk.type);
        if (png_chunk_is(&chunk, "IDAT") && png_chunk_is(&chunk, last))
            return true;
        if (chunk.size > (size_t)(end - at) - CHUNK_FRAME_SIZE)
            break;
        if (crc32_gzip_refl(0, at + 4, (size_t)chunk.size + 4) !=
            png_get_uint_32(chunk.data + chunk.size))
            return fail("the PNG is damaged: a chunk fails its checksum");
        array_push(&file->chunks, chunk);
        if (png_chunk_is(&chunk, last))
            return true;
        at += CHUNK_FRAME_SIZE + (size_t)chunk.size;
    }
    return fail_cut_short(file);
}

static bool has_depth(int color_type, int bit_depth)
{
    // For each type, its depths added up; each is a power of two.
    static const int DEPTHS[] = { [PNG_COLOR_TYPE_GRAY] = 1 + 2 + 4 + 8 + 16,
                                  [PNG_COLOR_TYPE_PALETTE] = 1 + 2 + 4 + 8,
                                  [PNG_COLOR_TYPE_RGB] = 8 + 16,
                                  [PNG_COLOR_TYPE_GRAY_ALPHA] = 8 + 16,
                                  [PNG_COLOR_TYPE_RGB_ALPHA] = 8 + 16 };
    return color_type < (int)G_N_ELEMENTS(DEPTHS) && (DEPTHS[color_type] & bit_depth) &&
           (bit_depth & (bit_depth - 1)) == 0;
}

static bool read_header(PngFile *file)
{
    const PngChunk *header = file->chunks.items;
    if (!file->chunks.count || !png_chunk_is(header, "IHDR") || header->size != PNG_HEADER_SIZE)
        return fail("the PNG is damaged: it has no header");
    uint32_t width = png_get_uint_32(header->data), height = png_get_uint_32(header->data + 4);
    if (!codec_check_size(width, height, IMAGE_MAX_SIDE))
        return false;
    file->width = (int)width;
    file->height = (int)height;
    file->bit_depth = header->data[8];
    file->color_type = header->data[9];
    file->interlaced = header->data[12] != PNG_INTERLACE_NONE;
    if (!has_depth(file->color_type, file->bit_depth))
        return fail("the PNG is damaged: it has an unknown colour type or depth");
    return (header->data[10] == PNG_COMPRESSION_TYPE_BASE &&
            header->data[11] == PNG_FILTER_TYPE_BASE && header->data[12] < PNG_INTERLACE_LAST) ||
           fail("the PNG is damaged: it has an unknown method of compression, filter or interlace");
}

// A reader must understand every chunk whose type starts with a capital.
static bool is_critical(const PngChunk *chunk)
{
    return g_ascii_isupper(chunk->type[0]);
}

// What libpng would refuse is refused here, for the ways of reading that do without it.
static bool check_chunks(const PngFile *file)
{
    const PngChunk *data = png_file_chunk(file, "IDAT"), *palette = png_file_chunk(file, "PLTE");
    for (const PngChunk *chunk = file->chunks.items + 1; chunk < array_last(&file->chunks);
         chunk++) {
        for (size_t i = 0; i < sizeof chunk->type; i++) {
            if (!g_ascii_isalpha(chunk->type[i]))
                return fail("the PNG is damaged: a chunk's type is not four letters");
        }
        bool is_in_place = png_chunk_is(chunk, "IDAT")
                               ? chunk == data || png_chunk_is(chunk - 1, "IDAT")
                               : chunk == palette && data && chunk < data;
        if (is_critical(chunk) && !is_in_place)
            return fail("the PNG is damaged: the critical chunk %.4s is unknown or out of place",
                        chunk->type);
    }
    return true;
}

// So that a few bytes cannot make us set aside gigabytes.
static bool has_enough_data(const PngFile *file)
{
    uint64_t size = 0;
    array_each (chunk, &file->chunks)
        size += png_chunk_is(chunk, "IDAT") ? chunk->size : 0;
    int channels = file->color_type == PNG_COLOR_TYPE_PALETTE
                       ? 1
                       : 1 + (file->color_type & PNG_COLOR_MASK_COLOR ? 2 : 0) +
                             (file->color_type & PNG_COLOR_MASK_ALPHA ? 1 : 0);
    uint64_t bits = (uint64_t)file->width * (uint64_t)file->height *
                    (uint64_t)MAX(channels * file->bit_depth, 1);
    return size * DEFLATE_MAX_RATIO * 8 >= bits ||
           fail("the PNG is damaged: it has too little data for %dx%d pixels", file->width,
                file->height);
}

static void start_over(PngFile *file, const char *path)
{
    file->path = path;
    file->chunks.count = 0;
    file->cut_short = false;
}

bool png_file_open(PngFile *file, const char *path)
{
    start_over(file, path);
    return file_read(path, PNG_FILE_LIMIT, &file->bytes) && png_file_parse(file, path);
}

bool png_file_parse(PngFile *file, const char *path)
{
    return png_file_view(file, path, (ByteView){ file->bytes.items, file->bytes.count });
}

bool png_file_view(PngFile *file, const char *path, ByteView content)
{
    start_over(file, path);
    file->content = content;
    return (split_chunks(file, "IEND") && read_header(file) && check_chunks(file) &&
            has_enough_data(file)) ||
           fail_within("%s", path);
}

bool png_file_open_header(PngFile *file, const char *path)
{
    for (size_t length = START_SIZE;; length *= 16) {
        start_over(file, path);
        if (!file_read_start(path, length, &file->bytes))
            return false;
        file->content = (ByteView){ file->bytes.items, file->bytes.count };
        if (split_chunks(file, "IDAT") && read_header(file))
            return true;
        if (!file->cut_short || file->bytes.count < length || length > PNG_FILE_LIMIT)
            return fail_within("%s", path);
    }
}

void png_file_close(PngFile *file)
{
    array_free(&file->bytes);
    array_free(&file->chunks);
}

const PngChunk *png_file_chunk(const PngFile *file, const char *type)
{
    array_each (chunk, &file->chunks) {
        if (png_chunk_is(chunk, type))
            return chunk;
    }
    return nullptr;
}

char *png_file_text(const PngFile *file, const char *keyword)
{
    size_t start = strlen(keyword) + 1;
    array_each (chunk, &file->chunks) {
        if (png_chunk_is(chunk, "tEXt") && chunk->size >= start &&
            memcmp(chunk->data, keyword, start) == 0)
            return g_strndup((const char *)chunk->data + start, chunk->size - start);
    }
    return nullptr;
}

// Moves `*index` to the next chunk that bears on the pixels.
static const PngChunk *next_pixel_chunk(const PngFile *file, size_t *index)
{
    while (*index < file->chunks.count) {
        const PngChunk *chunk = &file->chunks.items[(*index)++];
        if (is_critical(chunk) || png_chunk_is(chunk, "tRNS") || png_chunk_is(chunk, "acTL") ||
            png_chunk_is(chunk, "fcTL") || png_chunk_is(chunk, "fdAT"))
            return chunk;
    }
    return nullptr;
}

bool png_file_same_pixels(const PngFile *a, const PngFile *b)
{
    for (size_t in_a = 0, in_b = 0;;) {
        const PngChunk *of_a = next_pixel_chunk(a, &in_a), *of_b = next_pixel_chunk(b, &in_b);
        if (!of_a || !of_b)
            return of_a == of_b;
        if (!png_chunk_is(of_a, of_b->type) || of_a->size != of_b->size ||
            memcmp(of_a->data, of_b->data, of_a->size) != 0)
            return false;
    }
}

void png_append_chunk(Bytes *png, const char *type, const void *data, size_t size)
{
    size_t start = png->count;
    array_resize(png, start + CHUNK_FRAME_SIZE + size);
    uint8_t *chunk = png->items + start;
    png_save_uint_32(chunk, (uint32_t)size);
    memcpy(chunk + 4, type, 4);
    memcpy(chunk + 8, data, size);
    png_save_uint_32(chunk + 8 + size, crc32_gzip_refl(0, chunk + 4, size + 4));
}

void png_copy_with_text(ByteView png, const char *keyword, const char *text, Bytes *copy)
{
    size_t start = PNG_SIGNATURE_SIZE + CHUNK_FRAME_SIZE + PNG_HEADER_SIZE;
    g_auto(Bytes) content = {};
    array_append(&content, keyword, strlen(keyword) + 1);
    array_append(&content, text, strlen(text));
    array_append(copy, png.data, start);
    png_append_chunk(copy, "tEXt", content.items, content.count);
    array_append(copy, png.data + start, png.size - start);
}
