// Reads a shader's file, with the others that it leads to.
#pragma once

#include "scene/shader_graph.h"

// By its ending: GLSL, or a Shadertoy file.
bool is_shader_file(const char *path);
// `text`, if it is given, is GLSL that stands for the file. The graph belongs to `resources`.
// nullptr on failure.
ShaderGraph *graph_load(Resources *resources, const char *path, const char *text);
