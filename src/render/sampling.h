// How a pixel's samples are shared out over its area, the time the shutter is open, and the lens.
// Each round draws the whole picture once, with its own offset in each.
#pragma once

#include "raster/pass.h"

typedef struct {
    int rounds;
    int grid;       // a round takes grid x grid samples a pixel
    double shutter; // as a share of the time between frames
    bool samples_lens;
} Sampling;

// `allows_grid` is false for a shader, which must see pixels at their true size.
Sampling sampling_plan(int samples, double shutter_degrees, bool samples_lens, bool allows_grid);
SampleOffset sampling_offset(Sampling sampling, int index);
// How far on toward the next frame. It does not depend on `samples_lens`.
double sampling_moment(Sampling sampling, int index);

// Time and lens samples are averaged as light; area samples alone as sRGB values, like MSAA's.
static inline bool sampling_is_linear(Sampling sampling)
{
    return sampling.shutter > 0 || sampling.samples_lens;
}
