// A user's shader in a worker: compiled, given its uniforms, and checked for any that it lacks.
#pragma once

#include "gl/fragment.h"
#include "render/prepared.h"

// Sets what stays the same through a run. nullptr on failure.
Fragment *shading_open(const PreparedRecipe *prepared, const Shader *shader);
// Sets the uniforms that hosts provide.
void shading_set_standard(const Fragment *fragment, const PreparedRecipe *prepared, Size size,
                          FbTime time);
// Binds the texture for the shader's input of this index, and tells the shader its size.
void shading_set_input(const Fragment *fragment, const ShaderInput *input, int slot,
                       ShaderTexture *texture);
// Compiles those that the scene made in setup, so that their errors can name its lines.
bool shading_check_surfaces(const PreparedRecipe *prepared);
