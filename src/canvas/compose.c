#include "canvas/compose.h"

// The lens needs this many sharp rows around a band. It draws any others itself, a few at a time.
enum { DEFOCUS_REACH = 64 };

static TargetId add_drawing(Frame *frame, const DrawList *list, FbColor background,
                            FrameSettings settings)
{
    bool defocuses = settings.defocuses && list->camera.aperture > 0;
    // Bytes do for an opaque picture that is only averaged: they are half a level out at most. What
    // trails add up must be finer than any.
    PixelFormat format = settings.leaves_trails && !defocuses    ? FORMAT_RGBA32F
                         : background.a < 1 || settings.has_post ? FORMAT_RGBA16
                                                                 : settings.picture_format;
    TargetId sharp = frame_add_target(frame, (Target){ .format = format });
    frame_add_pass(frame, (Pass){ PASS_DRAW, sharp, FRAME_DEPTH, .is_sampled = true,
                                  .draw = { list, list->camera, settings.pixel_scale, background,
                                            defocuses } });
    if (!defocuses)
        return sharp;
    TargetId blurred = frame_add_target(frame, *frame_target(frame, sharp));
    frame_add_input(frame, sharp, DEFOCUS_REACH);
    frame_add_input(frame, FRAME_DEPTH, DEFOCUS_REACH);
    frame_add_pass(frame, (Pass){ PASS_DEFOCUS, .output = blurred });
    return blurred;
}

// They are kept in floats: in bytes, a slow fade would stall and leave ghosts.
static TargetId add_trails(Frame *frame, TargetId drawing, FbColor background, bool is_transparent)
{
    TargetId trails = frame_add_target(frame, (Target){ FORMAT_RGBA32F, .lasts = true });
    float fade = fb_clamp(background.a, 0, 1), strength = is_transparent ? 0 : fade;
    FbColor wash = { strength * fb_clamp(background.r, 0, 1),
                     strength * fb_clamp(background.g, 0, 1),
                     strength * fb_clamp(background.b, 0, 1), strength };
    frame_add_input(frame, drawing, 0);
    frame_add_pass(frame, (Pass){ PASS_COMPOSITE, trails,
                                  .composite = { .opacity = 1, .fade = fade, .wash = wash } });
    return trails;
}

void frame_compose(Frame *frame, const DrawList *list, FrameSettings settings, int number)
{
    bool is_clear = settings.is_transparent || settings.leaves_trails;
    FbColor background = number == 0 ? fb_alpha(list->background, 1) : list->background;
    frame->picture =
        add_drawing(frame, list, is_clear ? (FbColor){ 0 } : fb_alpha(background, 1), settings);
    if (settings.leaves_trails)
        frame->picture = add_trails(frame, frame->picture, background, settings.is_transparent);
}
