#include "scene/shader_api.h"

#include "base/error.h"
#include "scene/glsl_in_c.h"
#include "scene/shader_load.h"

// ---- Making ----

static void free_scene_shader(void *object)
{
    SceneShader *shader = object;
    shader_free(shader->surface);
    shader_free(shader->alone);
    g_free(shader->source);
    g_free(shader);
}

const ResourceType SCENE_SHADER_RESOURCE = { "shader", free_scene_shader };

ShaderCaller *shader_caller(Resources *resources)
{
    static const ResourceType CALLER_RESOURCE = { "shaders' caller", g_free };
    return resources_cache(resources, &CALLER_RESOURCE, sizeof(ShaderCaller));
}

static FbShader make(GlslSource source, const char *caller)
{
    Resources *resources = scene_resources();
    const GlslSource sources[] = { source, {} };
    SceneShader shader = { .alone =
                               shader_load(&resources->files, sources, nullptr, SHADER_IMAGE) };
    shader.surface =
        shader.alone ? shader_load(&resources->files, sources, nullptr, SHADER_SURFACE) : nullptr;
    if (!shader.surface) {
        error_report_log();
        die("%s: %s", caller, error_last()->message);
    }
    array_each (input, &shader.alone->inputs)
        die("%s: %s binds %s itself; give it with fb_uniform. Buffers are for shader scenes and "
            ".post_file",
            caller, source.path, input->sampler);
    shader.source = shader_source(shader.surface);
    return (FbShader){ resources_add(resources, &SCENE_SHADER_RESOURCE,
                                     g_memdup2(&shader, sizeof shader)) };
}

FbShader fb_load_shader(const char *path)
{
    g_autofree char *found = scene_file_path(path, __func__);
    return make((GlslSource){ found, nullptr }, __func__);
}

FbShader fb_make_shader(const char *glsl)
{
    if (scene_resources()->stage != STAGE_SETUP || !glsl)
        die(glsl ? "%s belongs in setup" : "%s was given no text", __func__);
    const Scene *scene = shader_caller(scene_resources())->scene;
    return make(glsl_from_scene(scene->folder, scene->name, glsl, __func__), __func__);
}

// ---- Values ----

FbUniform fb_uniform_float(const char *name, float value)
{
    return (FbUniform){ name, 1, 1, .value = { value } };
}

FbUniform fb_uniform_vec2(const char *name, float x, float y)
{
    return (FbUniform){ name, 2, 1, .value = { x, y } };
}

FbUniform fb_uniform_vec3(const char *name, FbVec3 value)
{
    return (FbUniform){ name, 3, 1, .value = { value.x, value.y, value.z } };
}

FbUniform fb_uniform_color(const char *name, FbColor value)
{
    return (FbUniform){ name, 4, 1, .value = { value.r, value.g, value.b, value.a } };
}

FbUniform fb_uniform_texture(const char *name, FbTexture texture)
{
    return (FbUniform){ name, 0, 1, .texture = texture };
}

FbUniform fb_uniform_array(const char *name, const void *floats, int components, int count)
{
    if (components < 1 || components > 4 || count < 0 || (count > 0 && !floats))
        die("%s needs floats, 1 to 4 components and a count of 0 or more", __func__);
    return (FbUniform){ name, components, count, .items = floats };
}
