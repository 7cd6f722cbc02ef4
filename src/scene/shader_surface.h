// Fits a user's shader to the rasteriser, which gives a surface only fb_uniforms[] and
// fb_textures[].
#pragma once

#include "scene/glsl_parse.h"
#include "scene/shader.h"

// Gives each uniform its slot. Slot 0 is not theirs. An array takes one for each element, and a
// uniform with a default takes one more, which says whether it was given. What must run before
// `main` is added to `start`.
bool surface_adapt(Shader *shader, Tokens *tokens, const Declarations *declarations,
                   GString *start);

// 1 to 4; 0 for a sampler2D; -1 for a type that a scene cannot give.
int uniform_components(const ShaderUniform *uniform);
