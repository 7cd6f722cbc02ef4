// A PNG as it lies on disk: its chunks, checked but not decoded. That is enough to read its recipe,
// to know that it is whole, and often to know that it equals another.
#pragma once

#include "base/array.h"
#include "image/codec.h"

enum { PNG_SIGNATURE_SIZE = 8, PNG_HEADER_SIZE = 13 };
constexpr size_t PNG_FILE_LIMIT = (size_t)5 << 30; // the largest picture, not compressed at all

typedef struct {
    char type[4];
    const uint8_t *data;
    uint32_t size;
} PngChunk;

typedef struct {
    const char *path; // borrowed
    Bytes bytes;      // unused if the content is borrowed
    ByteView content;
    ARRAY(PngChunk) chunks; // on failure, those before the damage
    bool cut_short;         // it failed because the bytes ran out
    int width, height, bit_depth, color_type;
    bool interlaced;
} PngFile;

// `file` starts as all zeros and may be used again. Errors name the path.
bool png_file_open(PngFile *file, const char *path);
// The same for bytes that are in `file` already.
bool png_file_parse(PngFile *file, const char *path);
// The same for bytes that are elsewhere, and stay there.
bool png_file_view(PngFile *file, const char *path, ByteView content);
// Reads only what comes before the pixels.
bool png_file_open_header(PngFile *file, const char *path);
void png_file_close(PngFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PngFile, png_file_close)

// The first chunk of a type, or nullptr.
const PngChunk *png_file_chunk(const PngFile *file, const char *type);
// A copy of the text under a keyword, or nullptr.
char *png_file_text(const PngFile *file, const char *keyword);
// True if both hold the same compressed pixels and frames, whatever else they hold.
bool png_file_same_pixels(const PngFile *a, const PngFile *b);

void png_append_chunk(Bytes *png, const char *type, const void *data, size_t size);
// Appends a sound PNG to `copy`, with one more text ahead of those that it has.
void png_copy_with_text(ByteView png, const char *keyword, const char *text, Bytes *copy);

static inline bool png_chunk_is(const PngChunk *chunk, const char *type)
{
    return memcmp(chunk->type, type, 4) == 0;
}
