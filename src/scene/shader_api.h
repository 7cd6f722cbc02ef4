// The shaders that a C scene makes, for fb_shader and fb_post.
#pragma once

#include "scene/scene.h"
#include "scene/shader_uniforms.h"

typedef struct {
    Shader *surface;
    char *source;  // of that, for the rasteriser
    Shader *alone; // the same text as a whole program, which can be checked before it is used
} SceneShader;

extern const ResourceType SCENE_SHADER_RESOURCE;

// What the API must know of the scene that calls it. The player keeps this up to date.
typedef struct {
    const Scene *scene;
    Host host;
} ShaderCaller;

ShaderCaller *shader_caller(Resources *resources);
