// The SHADER passes of a shader scene, or of a C scene's post-processing.
#pragma once

#include "gl/fragment.h"
#include "render/pass_run.h"

// A worker's compiled shaders. Starts as all zeros.
typedef struct {
    Fragment *fragment;
    Buffer colors; // the frame, for post-processing
    ARRAY(float) distances;
} Shaders;

// Needs GL.
bool shaders_open(Shaders *shaders, const PreparedRecipe *prepared);
// Adds the recipe's shader passes after any that the scene has recorded. Without `shaders`, it
// takes them to read all that they might.
void shader_passes_add(Frame *frame, const PreparedRecipe *prepared, const Shaders *shaders);
bool shader_pass_run(Shaders *shaders, const PassRun *run);
