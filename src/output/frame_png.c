#include "output/frame_png.h"

#include "base/version.h"

void frame_png_encode(const PreparedRecipe *prepared, Compression compression, const Band *band,
                      Bytes *result)
{
    Metadata metadata = prepared->metadata;
    metadata.frame = band->frame;
    g_autofree char *recipe = metadata_write(&metadata);
    const char *software = "flipbook " FLIPBOOK_VERSION;
    const char *texts[] = { RECIPE_KEYWORD,   recipe,        "Software", software,
                            RENDERER_KEYWORD, gl_renderer(), nullptr };
    PngFormat format = { prepared->recipe.size,
                         prepared->recipe.transparent,
                         compression,
                         texts,
                         recipe_is_grey(&prepared->recipe),
                         prepared->recipe.pass != OUTPUT_COLOR,
                         .dpi = prepared->recipe.dpi };
    Buffer rows = band->deep.pixels ? band->deep : image_buffer(&band->rows, band->top);
    Checksum sum = checksum_of_band(&band->rows, png_write_buffer(&format, &rows, result));
    if (band_is_whole(prepared, band))
        checksum_end_png(sum, result);
    else
        array_append(result, &sum, sizeof sum);
}

void frame_png_join(FrameJoiner *joiner, const PreparedRecipe *prepared, const Band *band,
                    const Bytes *result)
{
    bool is_whole = band_is_whole(prepared, band);
    size_t size = result->count - (is_whole ? 0 : sizeof(Checksum));
    joiner->bytes.count = 0;
    array_append(&joiner->bytes, result->items, size);
    if (is_whole)
        return;
    Checksum sum;
    memcpy(&sum, result->items + size, sizeof sum);
    joiner->sum = checksum_join(band->top == 0 ? (Checksum){} : joiner->sum, sum);
    if (band->top + band->rows.height == prepared->recipe.size.height)
        checksum_end_png(joiner->sum, &joiner->bytes);
}
