// Writing PNGs: 8 or 16 bits a channel, with straight alpha. A file is its bands in order, then its
// end. The bands may come from different processes. Every function appends to `out`.
#pragma once

#include "image/png_deflate.h"

typedef struct {
    Size size;
    bool has_alpha;
    Compression compression;
    const char *const *texts; // keyword, text, keyword, text, ... nullptr; or nullptr for none
    bool is_grey;             // its red alone, of 16 bits
    bool is_data;             // else it is marked as sRGB
    double dpi;               // 0 to say nothing
} PngFormat;

// The first band brings the file's header with it.
DeflateSum png_write_buffer(const PngFormat *format, const Buffer *rows, Bytes *out);
// The same for 8-bit rows that begin at row `top`.
DeflateSum png_write_band(const PngFormat *format, const Image *rows, int top, Bytes *out);
void png_write_ending(DeflateSum sum, Bytes *out);
// The same, with a text chunk after the pixels.
void png_write_ending_with_text(DeflateSum sum, const char *keyword, const char *text, Bytes *out);

// A whole image in one go, with alpha only if it has any use for it.
void png_encode(const Image *image, Bytes *out);
bool png_save(const char *path, const Image *image);
