// Turns what was drawn into passes.
#pragma once

#include "canvas/frame.h"

// What the recipe, and frame 0, have to say about that.
typedef struct {
    bool defocuses; // depth of field is a pass, and not a matter of sampling
    bool is_transparent;
    bool leaves_trails;
    float pixel_scale;
    bool has_post;
    PixelFormat picture_format; // that the sink wants
    float view_scale;           // under --fit, the output's height over the scene's
} FrameSettings;

// Adds the passes that make the frame's picture from the list.
void frame_compose(Frame *frame, const DrawList *list, FrameSettings settings, int number);
