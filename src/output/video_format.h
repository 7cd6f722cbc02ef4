// The video formats, and what ffmpeg must be told to make each with the right colours.
#pragma once

#include "render/recipe.h"

typedef enum { QUALITY_GOOD, QUALITY_DRAFT, QUALITY_BEST, QUALITY_COUNT } Quality;

typedef struct {
    Rate rate; // at which it plays
    size_t frames;
    Quality quality;
    const char *audio;     // a path, or nullptr
    const char *arguments; // more for ffmpeg, split as a shell would; or nullptr
} VideoSettings;

typedef struct {
    const char *extension, *muxer;
    const char *encoder_options;
    const char *quality_options[QUALITY_COUNT]; // nullptr where the format has no such choice
    const char *opaque_pixels, *alpha_pixels;   // the second is nullptr if it cannot hold alpha
    const char *audio_options, *audio_filters;  // nullptr if it cannot hold sound
    bool is_yuv;
    bool needs_even_size;
    bool needs_palette;
    int fastest_rate; // 0 if any will do
    int largest_side;
} VideoFormat;

// By the extension, in any letter case. nullptr if it is none of them.
const VideoFormat *video_format_for(const char *path);
// ".mp4, .webm, ..."
char *video_format_extensions();

// The filter chain that turns sRGB frames into what the encoder takes.
char *video_format_filters(const VideoFormat *format, const Recipe *recipe);
// The options that follow it, with spaces between them.
char *video_format_options(const VideoFormat *format, Quality quality);
