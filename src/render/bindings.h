// Gives a scene the values and the pictures that --set and --texture name.
#pragma once

#include "render/recipe.h"
#include "scene/scene.h"

// Each takes a list of NAME=VALUE, or nullptr, whose paths start from `folder`. It adds them to
// `recipe` in one spelling and order, so that equal recipes look equal.
bool bind_settings(Scene *scene, const GPtrArray *settings, const char *folder, Recipe *recipe);
// Also loads what the shader's own files name, and what is in the recipe's --media.
bool bind_textures(const Scene *scene, const GPtrArray *textures, const char *folder,
                   Recipe *recipe);
