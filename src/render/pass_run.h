// One running of one pass: all that the code for each kind of pass is given.
#pragma once

#include "raster/raster.h"
#include "render/film.h"
#include "render/prepared.h"
#include "render/targets.h"

typedef struct {
    const PreparedRecipe *prepared;
    const Frame *frame;
    Targets *targets; // its inputs are here
    const Pass *pass;
    Rows rows;
    Buffer *output; // has at least those rows; nullptr if the pass has none
    Buffer *depth;  // nullptr unless it is wanted
    RasterPart part;
    TileChoice tiles; // of a DRAW that goes to a film

    // A pass that is not sampled gets the frame's own time, no offset, and round 0.
    FbTime time;
    SampleOffset offset;
    int round;
} PassRun;

static inline const Buffer *pass_run_input(const PassRun *run, int index)
{
    return targets_read(run->targets, pass_inputs(run->frame, run->pass)[index].target);
}
