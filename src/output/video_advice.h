// The ffmpeg command that makes a video of a PNG sequence, for the user to run.
#pragma once

#include "output/destination.h"

typedef struct {
    int first, step, count;
    Rate rate; // at which it should play
} Reel;

char *video_advice(const Destination *destination, const Recipe *recipe, Reel reel,
                   const char *name);
