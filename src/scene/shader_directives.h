// #version and #extension, and the lines of VS Code's Shader Toy extension, such as #iChannel0.
#pragma once

#include "scene/glsl_text.h"
#include "scene/shader.h"

// Gives the shader its version, inputs and ranges, and adds declarations before the text's tokens.
bool directives_apply(GlslText *text, Shader *shader);
