#include "image/webp_read.h"

#include "base/error.h"
#include "base/library.h"

#include <webp/demux.h>

// libwebpdemux brings libwebp, and WebPGetInfo, with it.
// clang-format off
#define WEBP_FUNCTIONS(X)                                                                          \
    X(WebPGetInfo) X(WebPAnimDecoderNewInternal) X(WebPAnimDecoderGetInfo)                         \
    X(WebPAnimDecoderGetNext) X(WebPAnimDecoderGetDemuxer) X(WebPAnimDecoderDelete)                \
    X(WebPDemuxGetChunk)
// clang-format on
LAZY_LIBRARY(webpdemux, WEBP_FUNCTIONS);

static bool fail_damaged()
{
    return fail("the WebP is damaged or cut short");
}

bool webp_open(WebpReader *reader, ByteView bytes, int max_side)
{
    if (!webpdemux_load())
        return false;
    if (!webpdemux.WebPGetInfo(bytes.data, bytes.size, &reader->size.width, &reader->size.height))
        return fail_damaged();
    if (!codec_check_size(reader->size.width, reader->size.height, max_side))
        return false;
    // With no options it gives RGBA with straight alpha.
    reader->decoder = webpdemux.WebPAnimDecoderNewInternal(&(WebPData){ bytes.data, bytes.size },
                                                           nullptr, WEBP_DEMUX_ABI_VERSION);
    WebPAnimInfo info;
    if (!reader->decoder || !webpdemux.WebPAnimDecoderGetInfo(reader->decoder, &info) ||
        (int)info.canvas_width != reader->size.width ||
        (int)info.canvas_height != reader->size.height)
        return fail_damaged();
    reader->frame_count = (int)info.frame_count;
    reader->plays = (int)info.loop_count;
    WebPChunkIterator profile;
    if (webpdemux.WebPDemuxGetChunk(webpdemux.WebPAnimDecoderGetDemuxer(reader->decoder), "ICCP", 1,
                                    &profile))
        reader->profile = (ByteView){ profile.chunk.bytes, profile.chunk.size };
    return true;
}

bool webp_next_frame(WebpReader *reader, Image *image, int *delay)
{
    uint8_t *canvas = nullptr;
    int end = 0;
    if (!webpdemux.WebPAnimDecoderGetNext(reader->decoder, &canvas, &end))
        return fail_damaged();
    image_resize(image, reader->size.width, reader->size.height);
    memcpy(image->pixels, canvas, image_area(image) * sizeof(Pixel));
    *delay = (int)((unsigned)end - (unsigned)reader->elapsed);
    reader->elapsed = end;
    return true;
}

void webp_close(WebpReader *reader)
{
    if (reader->decoder)
        webpdemux.WebPAnimDecoderDelete(reader->decoder);
    *reader = (WebpReader){};
}
