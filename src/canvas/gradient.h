// How a gradient is recorded: as a surface shader, shaders/gradient.glsl, and its uniforms.
#pragma once

#include "canvas/draw_list.h"

// Among a surface's flags.
enum { SURFACE_GRADIENT = 1 << 16 };

enum {
    // Rows that take a point in view space to the gradient's own axes.
    GRADIENT_ACROSS,
    GRADIENT_UP,
    // In those: the last circle's centre, the first one's radius, and |centre|^2 - 1.
    GRADIENT_CIRCLES,
    GRADIENT_FIRST_COLOR, // premultiplied
    // Two for each stretch between stops: its start and 1 over its length; its last colour.
    GRADIENT_STRETCHES,
    GRADIENT_MOST_UNIFORMS = GRADIENT_STRETCHES + 2 * FB_MAX_STOPS,
};

typedef struct {
    FbGradientShape shape;
    FbSpread spread;
    bool oklab, fades;
} GradientKind;

// nullptr unless the surface, which may be nullptr too, is a gradient.
const GradientKind *surface_gradient(const Surface *surface);
