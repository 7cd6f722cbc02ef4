#include "output/video.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/printable.h"
#include "base/process.h"
#include "base/protect.h"
#include "output/video_command.h"
#include "output/video_gif.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

typedef struct {
    Sink sink;
    const VideoFormat *format;
    VideoSettings settings;
    FfmpegArguments arguments;

    Draft draft;
    int fds[FD_COUNT];
    int feed; // our end of the pipe
    pid_t ffmpeg;
} Video;

static Encoding encoding_of(const Video *video)
{
    return (Encoding){ video->format, &video->sink.prepared->recipe, &video->settings,
                       &video->arguments };
}

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static bool start_ffmpeg(Video *video, GStrv command)
{
    video->ffmpeg = process_start((const char *const *)command, video->fds, FD_COUNT);
    g_strfreev(command);
    close_fd(&video->fds[FD_FRAMES]);
    return video->ffmpeg >= 0 || fail_advice("video needs it: install ffmpeg, or render PNGs");
}

// The end of what ffmpeg has said.
static char *read_log(const Video *video)
{
    off_t length = lseek(video->fds[FD_LOG], 0, SEEK_END), room = sizeof error_last()->log - 1;
    char *text = g_malloc0((size_t)room + 1);
    if (pread(video->fds[FD_LOG], text, (size_t)room, MAX(length - room, 0)) < 0)
        *text = 0;
    return g_strdelimit(text, "\r", '\n'); // as between the lines of -stats
}

// ffmpeg 7 names the stream on a later line than earlier versions do.
static bool lacks_sound(const char *log)
{
    return strstr(log, "matches no streams") && strstr(log, ":a:0'");
}

static bool wait_for_ffmpeg(Video *video)
{
    close_fd(&video->feed);
    int status = process_wait(video->ffmpeg);
    video->ffmpeg = -1;
    // Encoders chat on standard error, so the status decides. But some versions of ffmpeg exit with
    // 0 when they cannot write the end of a file.
    g_autofree char *log = read_log(video);
    if (status != 0 && video->settings.audio && lacks_sound(log))
        fail("%s has no sound", video->settings.audio);
    else if (status != 0)
        fail_process("ffmpeg", status);
    else if (strstr(log, "Error writing trailer") || strstr(log, "Error closing file"))
        fail("ffmpeg could not finish writing it");
    else
        return true;
    fail_within("cannot make %s", video->draft.path);
    return fail_attach_log(log);
}

static bool start_encoding(Video *video, Encoding encoding)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno("cannot make a pipe");
    video->fds[FD_FRAMES] = ends[0];
    video->feed = ends[1];
    pipe_enlarge(video->feed);
    return start_ffmpeg(video, video_command_encode(encoding));
}

static bool feed(Video *video, const void *bytes, size_t size)
{
    return fd_write(video->feed, bytes, size) ||
           (wait_for_ffmpeg(video) &&
            fail("cannot make %s: ffmpeg stopped before the last frame", video->draft.path));
}

static bool finish_encoding(Video *video)
{
    if (!wait_for_ffmpeg(video))
        return false;
    if (!video->format->needs_palette)
        return true;
    Encoding encoding = encoding_of(video);
    if (!start_ffmpeg(video, video_command_apply_palette(encoding)) || !wait_for_ffmpeg(video))
        return false;
    return !encoding.recipe->transparent || gif_clear_between_frames(video->draft.fd) ||
           fail_within("cannot make %s", video->draft.path);
}

// ffmpeg looks for its encoder only once it has a frame, and the first may take an hour to render.
static bool rehearse(Video *video)
{
    enum { SMALL_SIDE = 16 };
    Recipe recipe = video->sink.prepared->recipe;
    if (!video->settings.arguments) // those may depend on the size
        recipe.size = (Size){ SMALL_SIDE, SMALL_SIDE };
    VideoSettings settings = video->settings;
    settings.frames = 1;
    bool ok =
        start_encoding(video, (Encoding){ video->format, &recipe, &settings, &video->arguments });
    g_autofree Pixel *row = g_new0(Pixel, recipe.size.width);
    for (int y = 0; ok && y < recipe.size.height; y++)
        ok = feed(video, row, (size_t)recipe.size.width * sizeof(Pixel));
    ok = ok && finish_encoding(video);
    close_fd(&video->fds[FD_LOG]);
    video->fds[FD_LOG] = memory_file_open();
    return ok;
}

static bool collect(Sink *sink, const Band *, const Bytes *result)
{
    return feed((Video *)sink, result->items, result->count);
}

// It may have been asked to speak, as by -stats, or have found the sound damaged.
static void pass_on_log(const Video *video)
{
    g_autofree char *log = read_log(video);
    for (char *rest = log, *line; (line = strsep(&rest, "\n"));) {
        if (*line)
            printable_line(stderr, "%s", g_strdelimit(line, "\t", ' '));
    }
}

static bool close_video(Sink *sink, bool complete)
{
    Video *video = (Video *)sink;
    bool ok = complete && finish_encoding(video) && draft_publish(&video->draft);
    if (ok)
        pass_on_log(video);
    if (video->ffmpeg >= 0)
        process_stop(video->ffmpeg, SIGKILL);
    draft_discard(&video->draft);
    video->fds[FD_OUTPUT] = -1;
    for (int i = 0; i < FD_COUNT; i++)
        close_fd(&video->fds[i]);
    close_fd(&video->feed);
    ffmpeg_arguments_free(&video->arguments);
    g_free(video);
    return ok;
}

static bool open_files(Video *video, const char *path)
{
    if (!draft_prepare_for(path))
        return false;
    video->fds[FD_LOG] = memory_file_open();
    video->fds[FD_PALETTE] = memory_file_open();
    if (!draft_open(&video->draft, path))
        return false;
    video->fds[FD_SPOOL] = dup(video->draft.fd); // beside the output, where there must be room
    draft_discard(&video->draft);
    bool ok = draft_open(&video->draft, path);
    video->fds[FD_OUTPUT] = video->draft.fd;
    return ok;
}

static bool suits(const Destination *destination, const Recipe *recipe, VideoSettings settings)
{
    const VideoFormat *format = destination->video;
    if (recipe->transparent && !format->alpha_pixels)
        return fail(
            "%s cannot hold --transparent frames; use .webm, .mov, .webp, .apng, .gif or PNGs",
            format->extension);
    if (settings.audio && !format->audio_options)
        return fail("%s cannot hold --audio; use .mp4, .webm or .mov", format->extension);
    if (format->fastest_rate &&
        settings.rate.frames > (int64_t)format->fastest_rate * settings.rate.seconds)
        return fail("viewers slow %s files down above %d frames a second; lower --fps",
                    format->extension, format->fastest_rate);
    if (MAX(recipe->size.width, recipe->size.height) > format->largest_side)
        return fail("%s is limited to %d pixels a side", format->extension, format->largest_side);
    return format->quality_options[settings.quality] ||
           fail("%s has no --quality to choose", format->extension);
}

static bool take_inputs(const Video *video)
{
    const GPtrArray *words = video->arguments.inputs;
    for (guint i = 1; i < words->len; i++) {
        const char *name = words->pdata[i];
        if (g_str_equal(words->pdata[i - 1], "-i"))
            protect_input(g_str_has_prefix(name, "file:") ? name + strlen("file:") : name);
    }
    const char *audio = video->settings.audio;
    if (!audio)
        return true;
    protect_input(audio);
    g_auto(Bytes) start = {};
    return file_read_start(audio, 1, &start); // the rehearsal reads it too, so a pipe will not do
}

Sink *video_open(const Destination *destination, const PreparedRecipe *prepared,
                 VideoSettings settings)
{
    Video *video = g_new(Video, 1);
    *video = (Video){ { prepared, sink_encode_raw, collect, .close = close_video },
                      destination->video,
                      settings,
                      .fds = { -1, -1, -1, -1, -1, -1 },
                      .feed = -1,
                      .ffmpeg = -1 };
    if (ffmpeg_arguments_parse(&video->arguments, settings.arguments) &&
        suits(destination, &prepared->recipe, settings) && take_inputs(video) &&
        open_files(video, destination->path) && rehearse(video) &&
        start_encoding(video, encoding_of(video)))
        return &video->sink;
    close_video(&video->sink, false);
    return nullptr;
}
