// The sink for video: frames go down a pipe to ffmpeg, which writes into a draft of the file.
#pragma once

#include "output/destination.h"
#include "output/sink.h"

// Fails, before anything is rendered, if ffmpeg, its encoder, the sound or the arguments will not
// do.
Sink *video_open(const Destination *destination, const PreparedRecipe *prepared,
                 VideoSettings settings);
