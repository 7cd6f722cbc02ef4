// A user's shader at work: compiled, given its uniforms and its inputs, and checked for any it
// lacks.
#pragma once

#include "gl/fragment.h"
#include "render/prepared.h"

// For the recipe's shader, be it the scene or its post-processing. NULL on failure.
Fragment *shading_open(const PreparedRecipe *prepared);
void shading_set_time(Fragment *fragment, FbTime time);
// For post-processing: the frame, with straight alpha, and the view depth of each pixel.
void shading_set_frame(Fragment *fragment, const Image *color, const float *distances);
bool shading_reads_depth(const Fragment *fragment);
