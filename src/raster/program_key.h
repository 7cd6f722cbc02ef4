// All that one of the programs that draw primitives is compiled for.
#pragma once

#include "raster/state.h"

// Switches beyond the state's flags.
enum {
    SWITCH_ORTHOGRAPHIC = STATE_PROGRAM_END << 0,
    SWITCH_FOG = STATE_PROGRAM_END << 1,
    SWITCH_SHINY = STATE_PROGRAM_END << 2,
    SWITCH_CLIPPED = STATE_PROGRAM_END << 3,
    SWITCH_PLANE_DEPTH = STATE_PROGRAM_END << 4,
    SWITCH_SURFACE_FINAL = STATE_PROGRAM_END << 5,
    SWITCH_OUTPUT_NORMAL = STATE_PROGRAM_END << 6,
    SWITCH_OUTPUT_ID = STATE_PROGRAM_END << 7,
};

enum {
    MODE_PHYSICAL = 1 << 0, // the surface gets the lights
    MODE_ENVIRONMENT = 1 << 1,
    MODE_TONE_MAPPED = 1 << 2,
    MODE_DEFERRED = 1 << 3, // its fragments come from a list
};

// It has no padding.
typedef struct {
    const char *surface; // its source, or nullptr
    uint32_t switches;
    uint8_t light_count, texture_count;
    uint16_t uniform_count;
    uint32_t modes;
    uint8_t locals, spots, falloffs, shadows; // each has a bit for each light
} ProgramKey;
