#include "output/video_format.h"

#include "base/file.h"

// Browsers show a frame for 100 ms if its delay is 10 ms or less. A GIF's delays are whole
// hundredths of a second, and those of the others are cut to whole milliseconds.
enum { FASTEST_GIF_RATE = 1000 / 20, FASTEST_IMAGE_RATE = 1000 / 11 };

static const VideoFormat FORMATS[] = {
    { ".mp4",
      "mp4",
      "-c:v libx264 -movflags +faststart",
      { "-crf 18", "-crf 26 -preset veryfast", "-crf 10 -preset slow" },
      "yuv420p",
      nullptr,
      "-c:a aac -b:a 256k",
      "apad",
      .is_yuv = true,
      .needs_even_size = true,
      .largest_side = 16384 },
    { ".webm",
      "webm",
      "-c:v libvpx-vp9 -b:v 0 -row-mt 1",
      { "-crf 24 -cpu-used 4", "-crf 36 -deadline realtime -cpu-used 8", "-crf 12 -cpu-used 2" },
      "yuv420p",
      "yuva420p",
      "-c:a libopus -b:a 192k",
      "aformat=channel_layouts=7.1|5.1|stereo|mono,apad", // it refuses other layouts
      .is_yuv = true,
      .largest_side = 16384 },
    { ".mov",
      "mov",
      "-c:v prores_ks -profile:v 4444 -vendor apl0",
      { "-qscale:v 4", "-qscale:v 12", "-qscale:v 1" },
      "yuv444p10le",
      "yuva444p10le",
      "-c:a pcm_s24le",
      "apad",
      .is_yuv = true,
      .largest_side = 16384 },
    { ".gif",
      "gif",
      "-c:v gif -loop 0",
      { "" },
      "rgb24",
      "bgra",
      .needs_palette = true,
      .fastest_rate = FASTEST_GIF_RATE,
      .largest_side = 16384 },
    { ".webp",
      "webp",
      "-c:v libwebp_anim -loop 0",
      { "-lossless 1 -compression_level 1 -quality 30", "-lossless 0 -quality 80", "-lossless 1" },
      "bgra",
      "bgra",
      .fastest_rate = FASTEST_IMAGE_RATE,
      .largest_side = 16383 },
    { ".apng",
      "apng",
      "-c:v apng -plays 0",
      { "-pred up" },
      "rgb24",
      "rgba",
      .fastest_rate = FASTEST_IMAGE_RATE,
      .largest_side = 16384 },
};

const VideoFormat *video_format_for(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++) {
        if (path_has_extension(path, FORMATS[i].extension))
            return &FORMATS[i];
    }
    return nullptr;
}

char *video_format_extensions()
{
    GString *list = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", FORMATS[i].extension);
    return g_string_free(list, false);
}

char *video_format_filters(const VideoFormat *format, const Recipe *recipe)
{
    const char *pixels = recipe->transparent ? format->alpha_pixels : format->opaque_pixels;
    GString *filters = g_string_new("");
    int right = recipe->size.width % 2, bottom = recipe->size.height % 2;
    if (format->needs_even_size && (right || bottom))
        g_string_append_printf(filters,
                               "pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,", right,
                               bottom, right, bottom);
    // ffmpeg converts by BT.601 unless told otherwise, whatever the tags say.
    if (format->is_yuv)
        g_string_append(
            filters,
            "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int,");
    g_string_append_printf(filters, "format=%s", pixels);
    if (format->is_yuv)
        g_string_append(
            filters,
            ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv");
    return g_string_free(filters, false);
}

char *video_format_options(const VideoFormat *format, Quality quality)
{
    const char *tags =
        "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";
    return g_strjoin(" ", format->encoder_options, format->quality_options[quality],
                     format->is_yuv ? tags : nullptr, nullptr);
}
