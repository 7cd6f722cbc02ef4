// Reads a shader, learns what it declares and uses, and edits it to fit shaders/user_*.glsl.
#pragma once

#include "scene/glsl_text.h"
#include "scene/shader.h"

// As glsl_text_read(). The inputs are those that its own lines ask for. nullptr on failure.
Shader *shader_load(InputFiles *files, const GlslSource *sources, const char *macro,
                    ShaderRole role);
