#include "image/decode.h"

#include "base/error.h"
#include "image/jpeg_read.h"
#include "image/png_read.h"
#include "image/stb_read.h"
#include "image/webp_read.h"

static bool decode_png(const char *name, ByteView bytes, int max_side, Image *image)
{
    g_auto(PngFile) file = {};
    return png_file_view(&file, name, bytes) &&
           (codec_check_size(file.width, file.height, max_side) || fail_within("%s", name)) &&
           png_decode(&file, image);
}

static bool decode_webp(ByteView bytes, int max_side, Image *image)
{
    g_auto(WebpReader) reader = {};
    int delay = 0;
    return webp_open(&reader, bytes, max_side) && webp_next_frame(&reader, image, &delay);
}

bool image_decode(const char *name, const void *bytes, size_t size, int max_side, Image *image)
{
    ByteView view = { bytes, size };
    bool ok = false;
    max_side = MIN(max_side, IMAGE_MAX_SIDE);
    switch (codec_of(view)) {
    case CODEC_PNG:
        return decode_png(name, view, max_side, image);
    case CODEC_JPEG:
        ok = jpeg_decode(view, max_side, image, nullptr);
        break;
    case CODEC_WEBP:
        ok = decode_webp(view, max_side, image);
        break;
    case CODEC_BMP:
    case CODEC_TGA:
        ok = stb_decode(view, max_side, image);
        break;
    default:
        codec_refuse(view, "PNG, JPEG, WebP, BMP or TGA");
    }
    return ok || fail_within("%s", name);
}
