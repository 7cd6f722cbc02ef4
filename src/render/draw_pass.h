// Runs DRAW passes.
#pragma once

#include "raster/raster.h"
#include "render/pass_run.h"

// Starts as all zeros.
typedef struct {
    Rasterizer *rasterizer;
    // What it has begun on, so that more rows of that need no new geometry.
    const Pass *pass;
    int round;
    RasterPart part;
    bool wants_depth;
} Drawer;

// Call it whenever the scene has been recorded again.
void drawer_forget(Drawer *drawer);
// Makes the rasteriser ready for the run, which needs no output yet.
Rasterizer *drawer_begin(Drawer *drawer, const PassRun *run);

// Where the colours go in place of the output, tile by tile; at most one is set.
typedef struct {
    Film *film;
    const PassRun *composite; // that would have read them
} TileDestination;

void draw_pass_run(Drawer *drawer, const PassRun *run, TileDestination destination);
