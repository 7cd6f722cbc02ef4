#include "output/sheet.h"

#include "base/error.h"

#include <math.h>

enum { GAP = 12, LABEL_HEIGHT = 22, LABEL_BASELINE = 5, MAX_AREA = 1 << 28 };

constexpr float LABEL_EM = 14;   // pixels
constexpr float SMALLEST_EM = 9; // pixels
static const Pixel PAPER = 0xff2a2422, INK = 0xffe0dcd8;
static const Pixel CHECKS[] = { 0xff909090, 0xffb8b8b8 }; // behind what is transparent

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
    *sheet = (Sheet){ thumbnail, .columns = columns, .face = face_open_built_in(false) };
    image_resize(&sheet->image, (int)width, (int)height);
    pixels_fill(sheet->image.pixels, image_area(&sheet->image), PAPER);
    return sheet->face != nullptr;
}

// Gives the width in ems.
static float shape_label(Face *face, const char *label, ShapedGlyphs *glyphs)
{
    glong length = 0;
    g_autofree gunichar *text = g_utf8_to_ucs4_fast(label, -1, &length);
    TextRun run = { text, (size_t)length, .end = (size_t)length, G_UNICODE_SCRIPT_LATIN };
    glyphs->count = 0;
    face_shape(face, &run, &(FontSettings){}, glyphs);
    float width = 0;
    array_each (glyph, glyphs)
        width += glyph->advance;
    return width;
}

static void write_label(Sheet *sheet, int left, int top, const char *label)
{
    int room = sheet->thumbnail.width + GAP / 2;
    ShapedGlyphs glyphs = {};
    float width = shape_label(sheet->face, label, &glyphs);
    // Where even small letters do not fit, the word goes and the number stays.
    if (width * SMALLEST_EM > (float)room && strchr(label, ' '))
        width = shape_label(sheet->face, strchr(label, ' ') + 1, &glyphs);
    float em = CLAMP((float)room / width, SMALLEST_EM, LABEL_EM), x = 0;
    room = MIN(room, (int)(width * em) + 1);
    size_t area = (size_t)room * LABEL_HEIGHT;
    g_autofree uint8_t *coverage = g_malloc(area);
    array_each (glyph, &glyphs) {
        memset(coverage, 0, area);
        face_rasterize(sheet->face, glyph->glyph, em, (FbPoint){ x, LABEL_BASELINE }, room,
                       LABEL_HEIGHT, coverage);
        x += glyph->advance * em;
        for (size_t i = 0; i < area; i++) {
            Pixel *pixel = image_row(&sheet->image, top + (int)(i / room)) + left + i % room;
            Pixel share = coverage[i] * 0x01010101U;
            if (share)
                *pixel = pixel_multiply(INK, share) + pixel_multiply(*pixel, ~share);
        }
    }
    array_free(&glyphs);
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
    write_label(sheet, left, top + thumbnail->height, label);
}

void sheet_close(Sheet *sheet)
{
    g_clear_pointer(&sheet->face, face_free);
    image_free(&sheet->image);
}
