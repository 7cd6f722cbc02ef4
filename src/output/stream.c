#include "output/stream.h"

#include "base/file.h"
#include "base/protect.h"
#include "output/frame_png.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    Sink sink;
    Compression compression;
    FrameJoiner joiner;
} Stream;

static bool encode_png(Sink *sink, const Band *band, Bytes *result)
{
    frame_png_encode(sink->prepared, ((Stream *)sink)->compression, band, result);
    return true;
}

static bool collect_raw(Sink *sink, const Band *, const Bytes *result)
{
    if (fd_write(STDOUT_FILENO, result->items, result->count))
        return true;
    sink->reader_left = errno == EPIPE;
    return fail_errno("cannot write to standard output");
}

static bool collect_png(Sink *sink, const Band *band, const Bytes *result)
{
    FrameJoiner *joiner = &((Stream *)sink)->joiner;
    frame_png_join(joiner, sink->prepared, band, result);
    return collect_raw(sink, band, &joiner->bytes);
}

static bool close_stream(Sink *sink, bool complete)
{
    array_free(&((Stream *)sink)->joiner.bytes);
    g_free(sink);
    return complete;
}

Sink *stream_open(const PreparedRecipe *prepared, Compression compression, bool raw)
{
    if (isatty(STDOUT_FILENO)) {
        fail(
            "--out - writes pictures, and standard output is a terminal; pipe it to a program or a file");
        return nullptr;
    }
    if (!protect_allows("/proc/self/fd/1")) {
        fail("standard output is one of this run's inputs; send it elsewhere");
        return nullptr;
    }
    pipe_enlarge(STDOUT_FILENO);
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){ { prepared, raw ? sink_encode_raw : encode_png,
                          raw ? collect_raw : collect_png, .close = close_stream },
                        .compression = compression };
    return &stream->sink;
}
