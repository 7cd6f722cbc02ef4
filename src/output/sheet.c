#include "output/sheet.h"

#include "base/error.h"

#include <math.h>

enum { GAP = 12, LABEL_HEIGHT = 22, GLYPH_WIDTH = 5, GLYPH_HEIGHT = 7, MAX_AREA = 1 << 28 };

static const Pixel PAPER = 0xff2a2422, INK = 0xffe0dcd8;
static const Pixel CHECKS[] = { 0xff909090, 0xffb8b8b8 }; // behind what is transparent

// A glyph is seven rows, top first; each is a digit of base 32 whose bits are its five pixels.
static const char CHARACTERS[] = "0123456789.adefmrs";
static const char *const GLYPHS[] = {
    "ehhhhhe", "4c4444e", "eh1248v", "eh161he", "26aiv22", "vgu11he",
    "68guhhe", "v124888", "ehhehhe", "ehhf12c", "00000cc", "00e1fhf",
    "11fhhhf", "00ehvge", "698s888", "00qllll", "00mpggg", "00fge1u",
};

bool sheet_open(Sheet *sheet, Size thumbnail, int count, int columns)
{
    if (columns == 0) {
        double shape = (double)(thumbnail.height + LABEL_HEIGHT) / thumbnail.width;
        columns = (int)ceil(sqrt(count * shape * 4 / 3));
        columns += count % columns != 0 && count % (columns + 1) == 0;
    }
    columns = MIN(columns, count);
    int64_t rows = (count + columns - 1) / columns;
    int64_t width = GAP + (int64_t)columns * (thumbnail.width + GAP);
    int64_t height = GAP + rows * (thumbnail.height + LABEL_HEIGHT + GAP);
    if (MAX(width, height) > IMAGE_MAX_SIDE || width * height > MAX_AREA)
        return fail("the sheet would be %" G_GINT64_FORMAT "x%" G_GINT64_FORMAT
                    ", past the limit of %d a side "
                    "and %d million pixels; use fewer or smaller thumbnails",
                    width, height, IMAGE_MAX_SIDE, MAX_AREA / 1000000);
    *sheet = (Sheet){ thumbnail, .columns = columns };
    image_resize(&sheet->image, (int)width, (int)height);
    pixels_fill(sheet->image.pixels, image_area(&sheet->image), PAPER);
    return true;
}

static void write_label(Sheet *sheet, int left, int top, const char *label)
{
    int length = (int)strlen(label), room = sheet->thumbnail.width + GAP;
    int scale = 2 * length * (GLYPH_WIDTH + 1) <= room ? 2 : 1, advance = scale * (GLYPH_WIDTH + 1);
    // Where even small letters do not fit, the word goes and the number stays.
    if (length * advance > room && strchr(label, ' '))
        label = strchr(label, ' ') + 1;
    for (int at = 0; *label && at + advance <= room; label++, at += advance) {
        const char *known = strchr(CHARACTERS, *label);
        for (int y = 0; known && y < GLYPH_HEIGHT * scale; y++) {
            char digit = GLYPHS[known - CHARACTERS][y / scale];
            int bits = g_ascii_isdigit(digit) ? digit - '0' : digit - 'a' + 10;
            for (int x = 0; x < GLYPH_WIDTH * scale; x++) {
                if (bits >> (GLYPH_WIDTH - 1 - x / scale) & 1)
                    image_row(&sheet->image, top + y)[left + at + x] = INK;
            }
        }
    }
}

void sheet_place(Sheet *sheet, int index, const Image *thumbnail, const char *label)
{
    int left = GAP + index % sheet->columns * (thumbnail->width + GAP);
    int top = GAP + index / sheet->columns * (thumbnail->height + LABEL_HEIGHT + GAP);
    for (int y = 0; y < thumbnail->height; y++) {
        for (int x = 0; x < thumbnail->width; x++) {
            Pixel pixel = image_row(thumbnail, y)[x];
            Pixel shows_through = (255 - pixel_alpha(pixel)) * 0x01010101;
            image_row(&sheet->image, top + y)[left + x] =
                pixel_premultiply(pixel) +
                pixel_multiply(CHECKS[(x / 8 + y / 8) % 2], shows_through);
        }
    }
    write_label(sheet, left, top + thumbnail->height + LABEL_HEIGHT - 2 * GLYPH_HEIGHT - 1, label);
}
