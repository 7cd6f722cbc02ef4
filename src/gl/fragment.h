// Runs a user's fragment shader, wrapped as shaders/user_*.glsl have it.
#pragma once

#include "gl/shader_texture.h"
#include "image/buffer.h"

typedef struct Fragment Fragment;

// The compiler's log is added to `log`. nullptr on failure.
Fragment *fragment_build(const char *source, GString *log);

// The uniforms that can affect the picture; an array is listed by its bare name.
const GPtrArray *fragment_uniforms(const Fragment *fragment);
// The shape of texture that the uniform reads, or -1 if it is no sampler or is not read.
int fragment_sampler_shape(const Fragment *fragment, const char *name);

// Converts to the uniform's own type, and does nothing if there is no such uniform.
void fragment_set(const Fragment *fragment, const char *name, const double value[4]);

typedef struct {
    Size frame;
    float shift_x, shift_y; // pixels
    bool keeps_alpha;
} FragmentView;

// Fills the buffer's rows, premultiplied. `strip` is room to work in, which starts as all zeros.
void fragment_draw_rows(const Fragment *fragment, FragmentView view, ShaderTexture *strip,
                        const Buffer *rows);
// Draws all of the texture. It need not have finished when this returns.
void fragment_draw_texture(const Fragment *fragment, ShaderTexture *texture);
// Fills the texture with zeros.
void fragment_clear_texture(ShaderTexture *texture);
// Fails if the driver has cut any shader's loops short.
bool fragment_check_loops();
