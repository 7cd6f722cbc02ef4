// One of the programs that draw primitives. Each combination of switches is a program of its own,
// because llvmpipe runs both sides of every branch.
#pragma once

#include "raster/state.h"
#include "raster/textures.h"

// Switches beyond the state's flags.
enum {
    SWITCH_ORTHOGRAPHIC = STATE_PROGRAM_END << 0,
    SWITCH_FOG = STATE_PROGRAM_END << 1,
    SWITCH_LOCAL_LIGHTS = STATE_PROGRAM_END << 2,
    SWITCH_SHINY = STATE_PROGRAM_END << 3,
    SWITCH_CLIPPED = STATE_PROGRAM_END << 4,
    SWITCH_PLANE_DEPTH = STATE_PROGRAM_END << 5,
    SWITCH_SURFACE_FINAL = STATE_PROGRAM_END << 6,
    SWITCH_OUTPUT_NORMAL = STATE_PROGRAM_END << 7,
    SWITCH_OUTPUT_ID = STATE_PROGRAM_END << 8,
};

enum {
    MODE_PHYSICAL = 1 << 0, // the surface gets the lights
    MODE_ENVIRONMENT = 1 << 1,
    MODE_TONE_MAPPED = 1 << 2,
    MODE_DEFERRED = 1 << 3, // its fragments come from a list
};

// Texture units after those of surfaces.
enum { UNIT_FRAGMENTS = UNIT_COUNT, UNIT_ATLAS, UNIT_SHADOWS };

// It has no padding.
typedef struct {
    const char *surface; // its source, or NULL
    uint32_t switches;
    uint8_t light_count, texture_count;
    uint16_t uniform_count;
    uint32_t modes, shadows; // the second has a bit for each light
} ProgramKey;

typedef enum {
    UNIFORM_TILE,
    UNIFORM_CAMERA,
    UNIFORM_FOG,
    UNIFORM_MATERIAL,
    UNIFORM_LIGHTS,
    UNIFORM_PLANE,
    UNIFORM_CLIP,
    UNIFORM_ID,
    UNIFORM_IMAGE_SIZE,
    UNIFORM_SURFACE,
    UNIFORM_SHADOWS,
    UNIFORM_ENVIRONMENT,
    UNIFORM_FRAGMENTS,
    UNIFORM_COUNT,
} Uniform;

typedef struct {
    ProgramKey key;
    GLuint id;
    GLint locations[UNIFORM_COUNT];
    // What its uniforms now hold.
    uint64_t pass, tile;
    uint32_t style, surface;
} Program;

// Ends the render if the driver rejects it.
Program program_make(ProgramKey key);
// It must be the current one.
void program_set(const Program *program, Uniform uniform, const vec4s *values, size_t count);

static inline vec4s packed(FbVec3 v, float w)
{
    return glms_vec4(to_cglm(v), w);
}
