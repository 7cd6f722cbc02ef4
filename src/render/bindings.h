// Gives a scene the values and the pictures that --set and --texture name.
#pragma once

#include "render/recipe.h"
#include "scene/scene.h"

// A picture for a shader.
typedef struct {
    const char *name; // "0" to "3", or a sampler's
    FbTexture texture;
} ShaderInput;

typedef ARRAY(ShaderInput) ShaderInputs;

// Each takes a list of NAME=VALUE, or NULL, whose paths start from `folder`. It adds them to
// `recipe` in one spelling and order, so that equal recipes look equal.
bool bind_settings(Scene *scene, const GPtrArray *settings, const char *folder, Recipe *recipe);
bool bind_textures(const Scene *scene, const GPtrArray *textures, const char *folder,
                   Recipe *recipe, ShaderInputs *inputs);
