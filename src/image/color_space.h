// What a file says that its values mean, and whether two files agree on that.
#pragma once

#include "image/png_file.h"

// All zeros declares nothing.
typedef struct {
    bool is_declared;
    Bytes profile;            // ICC; if it is empty, the next two hold
    double gamma;             // as a PNG has it, such as 1 / 2.2; 0 for the curve of sRGB
    double chromaticities[8]; // x and y of white, red, green and blue; zeros for those of sRGB
    bool has_codes;
    uint8_t codes[4]; // of ITU-T H.273, unless they are those of sRGB; they overrule the rest
} ColorSpace;

enum { COLOR_SPACE_NAME_SIZE = 96 };

bool color_space_read_png(ColorSpace *space, const PngFile *file);
void color_space_free(ColorSpace *space);

// Two agree if either declares nothing, or if the same values look the same in both.
bool color_spaces_compare(const ColorSpace *a, const ColorSpace *b, bool *agree);
// For a message. The name may be the file's own text.
void color_space_name(const ColorSpace *space, char name[COLOR_SPACE_NAME_SIZE]);
