// Runs a user's fragment shader, wrapped as shaders/user_*.glsl have it, over rows of a frame.
#pragma once

#include "image/image.h"

#include <stdbool.h>

typedef struct Fragment Fragment;

// The compiler's log, warnings too, is added to `log`. NULL on failure.
Fragment *fragment_build(const char *source, bool has_loops, GString *log);

// The uniforms that can affect the picture; an array is listed by its bare name.
const GPtrArray *fragment_uniforms(const Fragment *fragment);
bool fragment_is_sampler(const Fragment *fragment, const char *name);

// Converts to the uniform's own type, and does nothing if there is no such uniform.
void fragment_set(const Fragment *fragment, const char *name, const double value[4]);

// Each puts the picture's top row at v = 1, as Shadertoy does.
void fragment_set_texture(Fragment *fragment, const char *name, const Image *image);
// These two are for a frame: they do not repeat, and have no mipmaps.
void fragment_set_colors(Fragment *fragment, const char *name, const Image *image);
void fragment_set_depths(Fragment *fragment, const char *name, const float *depths, Size size);

typedef struct {
    Size frame;
    int top;
    float shift_x, shift_y; // pixels
    bool keeps_alpha;
} FragmentView;

// Fills `rows` with premultiplied pixels. Fails if the driver cut the shader's loops short.
bool fragment_draw(Fragment *fragment, FragmentView view, Image *rows);
