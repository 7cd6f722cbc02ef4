// A user's fragment shader, in Shadertoy's or glslViewer's manner, made ready for the compiler.
#pragma once

#include "scene/glsl_scan.h"
#include "scene/glsl_text.h"
#include "scene/param.h"

typedef struct {
    const char *path;
    GlslText text;
    GlslScan scan;
    char *source;   // the whole of it, wrapped
    int first_line; // of the user's text in `source`
    bool has_loops;
} Shader;

// Reads the file at `path`, unless `source` is given to stand for it. NULL on failure.
Shader *shader_load(const char *path, const char *source);
void shader_free(Shader *shader);

// Makes a parameter of each uniform that is the shader's own, and of the mouse and the date.
bool shader_add_params(const Shader *shader, Params *params);
// True for the uniforms that the renderer sets by itself, such as iTime.
bool shader_is_standard_uniform(const char *name);
bool shader_has_initializer(const Shader *shader, const char *uniform);

// Rewrites a compiler's log to name the user's files and lines.
char *shader_explain_log(const Shader *shader, const char *log);
