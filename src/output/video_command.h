// The ffmpeg commands that make a video, with the user's own arguments worked in.
#pragma once

#include "output/video_format.h"

// ffmpeg is given open files rather than paths, in which it would find protocols and patterns.
enum { FD_FRAMES, FD_UNUSED, FD_LOG, FD_OUTPUT, FD_SPOOL, FD_PALETTE, FD_COUNT };

// What --ffmpeg gives, sorted by where each part belongs in a command.
typedef struct {
    GPtrArray *inputs, *options;
    GString *video_filters, *audio_filters; // each filter ends in a comma
    int input_count;
    bool chooses_streams; // with -map
    bool bars_audio_filters;
} FfmpegArguments;

// `text` may be nullptr. The result must be freed even if this fails.
bool ffmpeg_arguments_parse(FfmpegArguments *arguments, const char *text);
void ffmpeg_arguments_free(FfmpegArguments *arguments);

typedef struct {
    const VideoFormat *format;
    const Recipe *recipe;
    const VideoSettings *settings;
    const FfmpegArguments *arguments;
} Encoding;

// Takes the frames. For a format that needs a palette it only spools them, and chooses that.
GStrv video_command_encode(Encoding encoding);
// Then this one makes the file.
GStrv video_command_apply_palette(Encoding encoding);
