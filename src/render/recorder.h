// A recipe's frame at any moment: what the scene records, and then the recipe's shader passes.
#pragma once

#include "render/shader_pass.h"

// Starts as all zeros.
typedef struct {
    Frame frame;
    bool has_frame;
    int number;
    double moment;
} Recorder;

// `moment` is how far on toward the next frame. Returns false if that is the frame in hand already.
bool recorder_seek(Recorder *recorder, PreparedRecipe *prepared, int number, double moment);
// For a recipe that has just been set up; before that, it sees none of a C scene's passes. Fails if
// the passes are past a limit.
bool recipe_plan(const PreparedRecipe *prepared, Plan *plan);
