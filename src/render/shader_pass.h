// The SHADER passes of a shader scene, or of a C scene's post-processing.
#pragma once

#include "gl/fragment.h"
#include "render/pass_run.h"

// A shader in a worker, and the buffer that it draws, if it does.
typedef struct {
    Fragment *fragment;
    ShaderTexture output;
    ShaderTexture spare; // takes turns with that, if the shader needs what was there before
} ShaderState;

// What a worker keeps in GL for users' shaders. Starts as all zeros.
typedef struct {
    GHashTable *states;         // a ShaderState for each Shader
    GHashTable *textures;       // a ShaderTexture for each Texels that has been loaded
    ShaderTexture color, depth; // of the picture so far, for post-processing
    ShaderTexture strip;
    Bytes staging;
} Shaders;

// Compiles the scene's own. Needs GL.
bool shaders_open(Shaders *shaders, const PreparedRecipe *prepared);
// Adds the recipe's shader passes after any that the scene has recorded.
void shader_passes_add(Frame *frame, const PreparedRecipe *prepared);
bool shader_pass_run(Shaders *shaders, const PassRun *run);
