// Runs the passes that lead to some rows of one goal. The one sample loop is here.
#pragma once

#include "render/defocus_pass.h"
#include "render/motion.h"
#include "render/recorder.h"
#include "render/schedule.h"

// Starts as all zeros, but for the recipe and what `targets` needs.
typedef struct {
    PreparedRecipe *prepared;
    Targets targets;
    Shaders shaders;

    Recorder recorder;
    Schedule schedule;
    Film film;
    Motion motion;
    Drawer drawer;
    Defocuser defocuser;

    // What is being made.
    int frame;
    Goal goal;
    Rows rows;
} Executor;

// Gives the goal's pixels, which hold until the next call. nullptr on failure.
const Buffer *executor_run(Executor *executor, int frame, Goal goal, Rows rows);
