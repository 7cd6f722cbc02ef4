// Shadertoy's JSON, as its API gives it or as the browser exports it.
#pragma once

#include "scene/shader_graph.h"

// `path` names the text in errors.
bool shadertoy_read(ShaderGraph *graph, InputFiles *files, const char *path, const char *text);
