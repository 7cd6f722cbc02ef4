// The shaders that together draw one picture: any buffers, in the order that they run, and then the
// image. Which of them reads what is settled here, whichever host they were written for.
#pragma once

#include "scene/shader.h"

enum { GRAPH_MAX_SHADERS = 32 };

// Its strings are interned, and may be nullptr.
typedef struct {
    uint32_t id; // among the resources
    ARRAY(Shader *) shaders;
    const char *description, *credit;
    const char *note; // on what has been left out
} ShaderGraph;

static inline Shader *graph_image(const ShaderGraph *graph)
{
    return *array_last(&graph->shaders);
}

// Takes the shader, which may be nullptr after a failure.
bool graph_add(ShaderGraph *graph, Shader *shader);
// The index of the shader with this label, or -1.
int graph_find(const ShaderGraph *graph, const char *label);
void graph_free(ShaderGraph *graph);

// Gives the input to each sampler that `name` stands for, unless that reads a buffer: "0" is
// iChannel0 and u_tex0, and any other name is a sampler's own. Fails if there is no such sampler.
bool graph_bind(ShaderGraph *graph, const char *name, ShaderInput input);
// For post-processing: the picture so far is iChannel0 or u_scene, and its depth is iChannel1.
void graph_bind_frame(ShaderGraph *graph);
// Loads the inputs that are read, and finds the buffers that last. See input_load() for `media`.
bool graph_prepare(ShaderGraph *graph, Resources *resources, const char *media);
