// The textures that users' shaders read and draw into. They last as long as the context.
#pragma once

#include "gl/texels.h"

enum { SHADER_TEXTURE_UNITS = 16 };

// All zeros is one with no storage yet.
typedef struct {
    unsigned name;
    Texels layout;    // without the data
    bool has_mipmaps; // that match its pixels
} ShaderTexture;

// With no data, the content is undefined.
void shader_texture_fill(ShaderTexture *texture, const Texels *texels);
// Binds it to one of SHADER_TEXTURE_UNITS, and returns the number that its sampler must be given.
int shader_texture_bind(ShaderTexture *texture, int slot, SamplerState state);
// Makes it, or a cube's face, what is drawn into.
void shader_texture_attach(ShaderTexture *texture, int face);
