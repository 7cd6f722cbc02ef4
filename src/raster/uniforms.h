// The uniforms of the programs that draw primitives. Each is an array of vec4, whose layout is
// given in the shader that reads it.
#pragma once

#include "raster/program_key.h"

#include <glib.h>

// Those that fragments read most come first.
typedef enum {
    UNIFORM_TILE,
    UNIFORM_FRAGMENTS,
    UNIFORM_CAMERA,
    UNIFORM_PLANE,
    UNIFORM_IMAGE_SIZE,
    UNIFORM_FOG,
    UNIFORM_MATERIAL,
    UNIFORM_LIGHTS,
    UNIFORM_SHADOWS,
    UNIFORM_ENVIRONMENT,
    UNIFORM_SURFACE,
    UNIFORM_ID,
    UNIFORM_COUNT,
} Uniform;

const char *uniform_name(Uniform uniform);
// 0 if the program has no use for it.
int uniform_length(ProgramKey key, Uniform uniform);
// Adds their declarations to each stage. The vertex stage must run FB_PASS_UNIFORMS.
void uniforms_declare(ProgramKey key, GString *vertex, GString *fragment);
