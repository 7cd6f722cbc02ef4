// The names under which Shadertoy, glslViewer and other hosts give a shader what it needs.
#pragma once

#include "image/image.h"
#include "scene/param.h"

typedef enum {
    VALUE_RESOLUTION,
    VALUE_VIEWPORT,
    VALUE_TIME,
    VALUE_TIME_DELTA,
    VALUE_FRAME,
    VALUE_FRAME_RATE,
    VALUE_PHASE,
    VALUE_SEED,
    VALUE_MOUSE, // a parameter
    VALUE_DATE,  // a parameter, plus the time
    VALUE_SAMPLE_RATE,
    VALUE_ONE,
    VALUE_ZERO,
    VALUE_INPUT_TIMES, // zero
    VALUE_INPUT_SIZES, // zero, until each input sets its own
    VALUE_COUNT,
} StandardValue;

typedef struct {
    const char *name; // nullptr ends the table
    StandardValue value;
    const char *type; // if a shader need not declare it
} StandardUniform;

extern const StandardUniform STANDARD_UNIFORMS[];

// All that their values come from, but for the size of what is drawn.
typedef struct {
    const Params *params;
    uint64_t seed;
    double seconds_per_frame;
    FbTime time;
} Host;

const StandardUniform *standard_uniform(const char *name);
void standard_value(const StandardUniform *uniform, const Host *host, Size size, double value[4]);
// Adds the parameter behind the uniform, if it has one and `params` lacks it.
bool standard_uniform_add_param(const StandardUniform *uniform, Params *params);

// A vec4 in GLSL for a varying of this name, or nullptr if we know none such.
const char *standard_varying(const char *name);

enum { MAX_CHANNELS = 10 };

// Shadertoy's name for a channel's sampler, and glslViewer's. Both are interned.
const char *channel_sampler(int channel);
const char *channel_texture(int channel);
// The channel that has a sampler of this name, or -1.
int channel_of(const char *sampler);
// The uniform that holds the size of what a sampler reads, interned.
const char *sampler_size_uniform(const char *sampler);
