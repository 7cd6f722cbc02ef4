#include "check/report_values.h"

#include "image/png_deflate.h"

#include <glib.h>

// The page unpacks only the band under the pointer, however large the picture is.
enum { BAND_ROWS = 64 };

static void append_text(Bytes *script, const char *text)
{
    array_append(script, text, strlen(text));
}

// Rows as a PNG holds them, filtered and deflated, in base 64.
static void append_band(Bytes *script, const Image *rows)
{
    static const uint8_t LAST_BLOCK[] = { 3, 0 };
    g_auto(Bytes) packed = {};
    Buffer buffer = image_buffer(rows, 0);
    png_deflate(&buffer, 4, COMPRESSION_FAST, &packed);
    array_append(&packed, LAST_BLOCK, sizeof LAST_BLOCK);
    g_autofree char *text = g_base64_encode(packed.items, packed.count);
    append_text(script, "\n\"");
    append_text(script, text);
    append_text(script, "\",");
}

static void append_side(Bytes *script, const Samples *side)
{
    if (!side->rgba) {
        append_text(script, "null");
        return;
    }
    g_autofree char *head =
        g_strdup_printf("{width: %d, height: %d, bits: %d, bandRows: %d, bands: [",
                        side->size.width, side->size.height, side->is_deep ? 16 : 8, BAND_ROWS);
    append_text(script, head);
    int width = side->size.width * (side->is_deep ? 2 : 1); // a deep pixel takes the room of two
    for (int top = 0; top < side->size.height; top += BAND_ROWS) {
        Image rows = { .width = width,
                       .height = MIN(BAND_ROWS, side->size.height - top),
                       .pixels = (Pixel *)side->rgba + (size_t)top * (size_t)width };
        append_band(script, &rows);
    }
    append_text(script, "]}");
}

void report_values_encode(const Samples sides[2], Bytes *script)
{
    append_text(script, REPORT_VALUES_MARK);
    append_side(script, &sides[0]);
    append_text(script, ",\n");
    append_side(script, &sides[1]);
    append_text(script, ");\n");
}
