#include "output/video_command.h"

#include "base/error.h"

#define OUTPUT "/dev/fd/3"
#define SPOOL "/dev/fd/4"
#define PALETTE "/dev/fd/5"

// Whether the word is one of these options, with or without a stream after it, as in -c:a:0.
static bool is_option(const char *word, const char *names)
{
    g_autofree char *pattern = g_strdup_printf("^-(%s)(:|$)", names);
    return g_regex_match_simple(pattern, word, G_REGEX_RAW, 0);
}

// Returns true for an option that we merge with one of our own, which it would otherwise replace.
static bool merge_option(FfmpegArguments *arguments, const char *name, const char *value)
{
    if (is_option(name, "vf|filter:v")) {
        g_string_append_printf(arguments->video_filters, "%s,", value);
        return true;
    }
    if (is_option(name, "af|filter:a")) {
        g_string_append_printf(arguments->audio_filters, "%s,", value);
        return true;
    }
    if (is_option(name, "filter_complex|filter_complex_script|lavfi") ||
        (is_option(name, "c|codec|acodec") && g_str_equal(value, "copy")))
        arguments->bars_audio_filters = true;
    if (!is_option(name, "map"))
        return false;
    arguments->chooses_streams = true;
    return g_regex_match_simple("^0(:v|:0|$)", value, G_REGEX_RAW, 0); // the frames
}

bool ffmpeg_arguments_parse(FfmpegArguments *arguments, const char *text)
{
    *arguments = (FfmpegArguments){ g_ptr_array_new_with_free_func(g_free),
                                    g_ptr_array_new_with_free_func(g_free), g_string_new(""),
                                    .audio_filters = g_string_new("") };
    g_auto(GStrv) words = nullptr;
    int count = 0, inputs_end = 0;
    if (text && !g_shell_parse_argv(text, &count, &words, nullptr))
        return fail("--ffmpeg %s is blank, or has a quotation mark that is not closed", text);
    for (int i = 0; i + 1 < count; i++)
        inputs_end = g_str_equal(words[i], "-i") ? i + 2 : inputs_end;
    for (int i = 0; i < count; i++) {
        if (i + 1 < count && merge_option(arguments, words[i], words[i + 1])) {
            i++;
            continue;
        }
        if (i < inputs_end && g_str_equal(words[i], "-i")) {
            g_ptr_array_add(arguments->inputs, g_strdup("-vn")); // the render is the only picture
            arguments->input_count++;
        }
        g_ptr_array_add(i < inputs_end ? arguments->inputs : arguments->options,
                        g_strdup(words[i]));
    }
    return true;
}

void ffmpeg_arguments_free(FfmpegArguments *arguments)
{
    g_ptr_array_unref(arguments->inputs);
    g_ptr_array_unref(arguments->options);
    g_string_free(arguments->video_filters, true);
    g_string_free(arguments->audio_filters, true);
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

static void add_option(GStrvBuilder *command, const char *name, const char *start, const char *end)
{
    g_autofree char *value = g_strconcat(start, end, nullptr);
    g_strv_builder_add_many(command, name, value, nullptr);
}

static void add_all(GStrvBuilder *command, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        g_strv_builder_add(command, words->pdata[i]);
}

static GStrvBuilder *begin_command()
{
    GStrvBuilder *command = g_strv_builder_new();
    add_words(command, "ffmpeg -nostdin -hide_banner -loglevel error -y");
    return command;
}

// The frames, the user's inputs and --audio, numbered in that order.
static void add_inputs(GStrvBuilder *command, Encoding encoding)
{
    const Recipe *recipe = encoding.recipe;
    Rate rate = encoding.settings->rate;
    add_words(command, "-f rawvideo -pix_fmt %s -s %dx%d -framerate %d/%d -i -",
              recipe->transparent ? "rgba" : "rgb0", recipe->size.width, recipe->size.height,
              rate.frames, rate.seconds);
    add_all(command, encoding.arguments->inputs);
    if (encoding.settings->audio)
        add_option(command, "-i", "file:", encoding.settings->audio);
}

// Sound is padded with silence for ever, and then everything is cut where the frames end.
static void add_sound(GStrvBuilder *command, Encoding encoding)
{
    const FfmpegArguments *arguments = encoding.arguments;
    const VideoSettings *settings = encoding.settings;
    if (settings->audio || arguments->chooses_streams)
        add_words(command, "-map 0:v");
    if (settings->audio)
        add_words(command, "-map %d:a:0", arguments->input_count + 1);
    if (!settings->audio && arguments->input_count == 0 && !arguments->bars_audio_filters)
        return;
    if (!arguments->bars_audio_filters || arguments->audio_filters->len > 0)
        add_option(command, "-af", arguments->audio_filters->str, encoding.format->audio_filters);
    double seconds = (double)settings->frames * settings->rate.seconds / settings->rate.frames;
    add_words(command, "%s -map_chapters -1 -t %.0fus", encoding.format->audio_options,
              seconds * G_USEC_PER_SEC);
}

static void add_output(GStrvBuilder *command, Encoding encoding)
{
    g_autofree char *options = video_format_options(encoding.format, encoding.settings->quality);
    add_words(command, "%s", options);
    if (encoding.format->audio_options)
        add_sound(command, encoding);
    add_all(command, encoding.arguments->options);
    add_words(command, "-f %s " OUTPUT, encoding.format->muxer);
}

// One palette for a whole GIF can be chosen only after its last frame. Meanwhile ffmpeg would hold
// every frame in memory, so we have it spool them, losslessly, to a nameless file.
GStrv video_command_encode(Encoding encoding)
{
    g_autoptr(GStrvBuilder) command = begin_command();
    add_inputs(command, encoding);
    g_autofree char *ours = video_format_filters(encoding.format, encoding.recipe);
    g_autofree char *chain = g_strconcat(encoding.arguments->video_filters->str, ours, nullptr);
    if (encoding.format->needs_palette) {
        add_option(command, "-filter_complex", chain,
                   ",split[frames][all];[all]palettegen[palette]");
        add_words(command, "-map [frames] -c:v ffvhuff -f nut " SPOOL
                           " -map [palette] -c:v rawvideo -f rawvideo " PALETTE);
    } else {
        add_option(command, "-vf", chain, "");
        add_output(command, encoding);
    }
    return g_strv_builder_end(command);
}

GStrv video_command_apply_palette(Encoding encoding)
{
    g_autoptr(GStrvBuilder) command = begin_command();
    add_words(command,
              "-f nut -i " SPOOL " -f rawvideo -pix_fmt bgra -s 16x16 -i " PALETTE
              " -filter_complex paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle");
    if (encoding.recipe->transparent) // whole frames, since each is cleared away; see video_gif.h
        add_words(command, "-gifflags 0");
    add_output(command, encoding);
    return g_strv_builder_end(command);
}
