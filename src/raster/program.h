// One of the programs that draw primitives. Each combination of switches is a program of its own,
// because llvmpipe runs both sides of every branch.
#pragma once

#include "raster/textures.h"
#include "raster/uniforms.h"

// Texture units after those of surfaces.
enum { UNIT_FRAGMENTS = UNIT_COUNT, UNIT_ATLAS, UNIT_SHADOWS };

typedef struct {
    ProgramKey key;
    GLuint id;
    GLint locations[UNIFORM_COUNT], clip_location;
    // What its uniforms now hold.
    uint64_t pass, tile;
    uint32_t style, surface;
} Program;

// Ends the render if the driver rejects it.
Program program_make(ProgramKey key);
// It must be the current one. Takes as many values as the uniform is long.
void program_set(const Program *program, Uniform uniform, const vec4s *values);

static inline vec4s packed(FbVec3 v, float w)
{
    return glms_vec4(to_cglm(v), w);
}
