// Builds a picture out of passes: drawings, layers and filters, one upon another.
#pragma once

#include "canvas/frame.h"

// What the recipe has to say about that.
typedef struct {
    bool defocuses; // depth of field is a pass, and not a matter of sampling
    bool has_shutter;
    bool is_transparent;
    bool has_post;
    PixelFormat picture_format; // that the sink wants
    float view_scale;           // under --fit, the output's height over the scene's; 0 for 1
} FrameSettings;

typedef struct {
    Frame *frame;
    const FrameSettings *settings;
    Size size;         // as a Target has it
    float pixel_scale; // its pixels to one scene pixel
    TargetId target;   // that holds it so far; 0 until something is drawn
} Composition;

static inline FbColor color_premultiplied(FbColor color)
{
    float alpha = fb_clamp(color.a, 0, 1);
    return (FbColor){ alpha * fb_clamp(color.r, 0, 1), alpha * fb_clamp(color.g, 0, 1),
                      alpha * fb_clamp(color.b, 0, 1), alpha };
}

// Lays the list, on a premultiplied background, over the picture. `format` is the least that will
// do. Returns the index of the DRAW pass.
size_t compose_drawing(Composition *picture, const DrawList *list, FbColor background,
                       PixelFormat format);
// `mask` may be 0.
void compose_over(Composition *picture, TargetId source, Blending blending, TargetId mask);
// A new target, with the picture blurred.
TargetId compose_blur(const Composition *picture, Blur blur);
// The picture becomes a lasting one, which it is laid over in each frame.
void compose_trails(Composition *picture, float fade, FbColor wash);
