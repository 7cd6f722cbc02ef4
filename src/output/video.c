#include "output/video.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/process.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

// ffmpeg is given open files rather than paths, in which it would find protocols and patterns.
enum { FD_FRAMES, FD_UNUSED, FD_LOG, FD_OUTPUT, FD_SPOOL, FD_PALETTE, FD_COUNT };
#define OUTPUT "/dev/fd/3"
#define SPOOL "/dev/fd/4"
#define PALETTE "/dev/fd/5"

typedef struct {
    Sink sink;
    const VideoFormat *format;
    VideoSettings settings;
    // The user's arguments: further inputs, their filters, and the rest.
    GPtrArray *inputs, *options;
    GString *filters;

    Draft draft;
    int fds[FD_COUNT];
    int feed; // our end of the pipe
    pid_t ffmpeg;
} Video;

static bool sort_arguments(Video *video)
{
    g_auto(GStrv) words = NULL;
    int count = 0, inputs_end = 0;
    if (video->settings.arguments &&
        !g_shell_parse_argv(video->settings.arguments, &count, &words, NULL))
        return fail("--ffmpeg %s is blank, or has a quotation mark that is not closed",
                    video->settings.arguments);
    for (int i = 0; i + 1 < count; i++)
        inputs_end = g_str_equal(words[i], "-i") ? i + 2 : inputs_end;
    for (int i = 0; i < count; i++) {
        // A second -vf would replace ours, and the colours would shift.
        if (i + 1 < count && (g_str_equal(words[i], "-vf") || g_str_equal(words[i], "-filter:v")))
            g_string_append_printf(video->filters, "%s,", words[++i]);
        else
            g_ptr_array_add(i < inputs_end ? video->inputs : video->options, g_strdup(words[i]));
    }
    return true;
}

G_GNUC_PRINTF(2, 3) static void add_words(GStrvBuilder *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (char *rest = line, *word; (word = strsep(&rest, " "));) {
        if (*word)
            g_strv_builder_add(command, word);
    }
}

static void add_all(GStrvBuilder *command, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        g_strv_builder_add(command, words->pdata[i]);
}

static GStrvBuilder *begin_command(void)
{
    GStrvBuilder *command = g_strv_builder_new();
    add_words(command, "ffmpeg -nostdin -hide_banner -loglevel error -xerror -y");
    return command;
}

static void add_frames_input(GStrvBuilder *command, const Video *video, Size size)
{
    add_words(command, "-f rawvideo -pix_fmt %s -s %dx%d -framerate %d/%d -i -",
              video->sink.prepared->recipe.transparent ? "rgba" : "rgb0", size.width, size.height,
              video->settings.rate.frames, video->settings.rate.seconds);
}

static void add_output(GStrvBuilder *command, const Video *video)
{
    g_autofree char *options = video_format_options(video->format, video->settings.quality);
    add_words(command, "%s", options);
    add_all(command, video->options);
    add_words(command, "-f %s " OUTPUT, video->format->muxer);
}

// One palette for a whole GIF can be chosen only after its last frame. Meanwhile ffmpeg would hold
// every frame in memory, so we have it spool them, losslessly, to a nameless file.
static GStrv encoding_command(const Video *video, const Recipe *recipe)
{
    g_autoptr(GStrvBuilder) command = begin_command();
    add_frames_input(command, video, recipe->size);
    add_all(command, video->inputs);
    g_autofree char *ours = video_format_filters(video->format, recipe);
    g_autofree char *chain = g_strconcat(
        video->filters->str, ours,
        video->format->needs_palette ? ",split[frames][all];[all]palettegen[palette]" : "", NULL);
    g_strv_builder_add_many(command, video->format->needs_palette ? "-filter_complex" : "-vf",
                            chain, NULL);
    if (video->format->needs_palette)
        add_words(command, "-map [frames] -c:v ffvhuff -f nut " SPOOL
                           " -map [palette] -c:v rawvideo -f rawvideo " PALETTE);
    else
        add_output(command, video);
    return g_strv_builder_end(command);
}

static GStrv palette_command(const Video *video)
{
    g_autoptr(GStrvBuilder) command = begin_command();
    add_words(command,
              "-f nut -i " SPOOL " -f rawvideo -pix_fmt bgra -s 16x16 -i " PALETTE
              " -filter_complex paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle");
    add_output(command, video);
    return g_strv_builder_end(command);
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

static bool wait_for_ffmpeg(Video *video)
{
    close_fd(&video->feed);
    int status = process_wait(video->ffmpeg);
    video->ffmpeg = -1;
    // Some versions exit with 0 after failing to write; only errors reach the log.
    bool complained = lseek(video->fds[FD_LOG], 0, SEEK_END) > 0;
    if (status == 0 && !complained)
        return true;
    if (status == 0)
        fail("ffmpeg reported an error");
    else
        fail_process("ffmpeg", status);
    fail_within("cannot make %s", video->draft.path);
    return fail_attach_process_log(video->fds[FD_LOG]);
}

static bool start_encoding(Video *video, const Recipe *recipe)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return fail_errno("cannot make a pipe");
    video->fds[FD_FRAMES] = ends[0];
    video->feed = ends[1];
    pipe_enlarge(video->feed);
    return start_ffmpeg(video, encoding_command(video, recipe));
}

static bool feed(Video *video, const void *bytes, size_t size)
{
    return fd_write(video->feed, bytes, size) ||
           (wait_for_ffmpeg(video) &&
            fail("cannot make %s: ffmpeg stopped before the last frame", video->draft.path));
}

static bool finish_encoding(Video *video)
{
    return wait_for_ffmpeg(video) &&
           (!video->format->needs_palette ||
            (start_ffmpeg(video, palette_command(video)) && wait_for_ffmpeg(video)));
}

// ffmpeg looks for its encoder only once it has a frame, and the first may take an hour to render.
static bool rehearse(Video *video)
{
    enum { SMALL_SIDE = 16 };
    Recipe recipe = video->sink.prepared->recipe;
    if (!video->settings.arguments) // those may depend on the size
        recipe.size = (Size){ SMALL_SIDE, SMALL_SIDE };
    bool ok = start_encoding(video, &recipe);
    g_autofree Pixel *row = g_new0(Pixel, recipe.size.width);
    for (int y = 0; ok && y < recipe.size.height; y++)
        ok = feed(video, row, (size_t)recipe.size.width * sizeof(Pixel));
    return ok && finish_encoding(video);
}

static bool collect(Sink *sink, G_GNUC_UNUSED const Band *band, const Bytes *result)
{
    return feed((Video *)sink, result->items, result->count);
}

static bool close_video(Sink *sink, bool complete)
{
    Video *video = (Video *)sink;
    bool ok = complete && finish_encoding(video) && draft_publish(&video->draft);
    if (video->ffmpeg >= 0)
        process_stop(video->ffmpeg, SIGKILL);
    draft_discard(&video->draft);
    video->fds[FD_OUTPUT] = -1;
    for (int i = 0; i < FD_COUNT; i++)
        close_fd(&video->fds[i]);
    close_fd(&video->feed);
    g_ptr_array_unref(video->inputs);
    g_ptr_array_unref(video->options);
    g_string_free(video->filters, true);
    g_free(video);
    return ok;
}

static bool open_files(Video *video, const char *path)
{
    if (!draft_prepare_for(path))
        return false;
    video->fds[FD_LOG] = process_log_open();
    video->fds[FD_PALETTE] = process_log_open();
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
        return fail("%s cannot hold --transparent frames; use .webm, .mov, .webp, .apng or PNGs",
                    format->extension);
    if (format->fastest_rate &&
        settings.rate.frames > (int64_t)format->fastest_rate * settings.rate.seconds)
        return fail("viewers slow a %s down above %d frames a second; lower --fps",
                    format->extension, format->fastest_rate);
    if (MAX(recipe->size.width, recipe->size.height) > format->largest_side)
        return fail("%s is limited to %d pixels a side", format->extension, format->largest_side);
    return format->quality_options[settings.quality] ||
           fail("%s has no --quality to choose", format->extension);
}

Sink *video_open(const Destination *destination, const PreparedRecipe *prepared,
                 VideoSettings settings)
{
    Video *video = g_new(Video, 1);
    *video = (Video){ { prepared, sink_encode_raw, collect, .close = close_video },
                      destination->video,
                      settings,
                      g_ptr_array_new_with_free_func(g_free),
                      g_ptr_array_new_with_free_func(g_free),
                      g_string_new(""),
                      .fds = { -1, -1, -1, -1, -1, -1 },
                      .feed = -1,
                      .ffmpeg = -1 };
    if (suits(destination, &prepared->recipe, settings) && sort_arguments(video) &&
        open_files(video, destination->path) && rehearse(video) &&
        start_encoding(video, &prepared->recipe))
        return &video->sink;
    close_video(&video->sink, false);
    return NULL;
}
