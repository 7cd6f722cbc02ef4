// Runs DEFOCUS passes.
#pragma once

#include "lens/lens.h"
#include "render/draw_pass.h"

// Starts as all zeros.
typedef struct {
    LensBlur *lens;
    Buffer far_color, far_depth; // rows that only lend their blur
    Buffer faint_color, faint_depth, faint_result;
} Defocuser;

// Takes all the samples of a DRAW pass.
typedef void SampleFunction(void *context, PassRun drawing);

// `drawing` is the run that made the pass's inputs. Blur reaches into a band from far outside it,
// so more rows of that are drawn, a few at a time, and let go.
void defocus_pass_run(Defocuser *defocuser, const PassRun *run, PassRun drawing, Drawer *drawer,
                      SampleFunction *sample, void *context);
