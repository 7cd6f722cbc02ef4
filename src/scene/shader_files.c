#include "scene/shader_files.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "scene/glsl_preprocess.h"
#include "scene/shader_load.h"
#include "scene/shadertoy.h"

// ---- glslViewer: the one file again for each buffer, with a macro defined ----

// A comment after the sampler may give the size: 512x512, or a share of the frame's.
static bool read_buffer_size(Shader *buffer, const char *comment)
{
    enum { MAX_SIDE = SHADER_INPUT_MAX_SIDE, MAX_SCALE = 16 };
    g_autoptr(GRegex) form =
        g_regex_new("^(?:(\\d+)x(\\d+)|(\\d*\\.?\\d+)$)", G_REGEX_RAW, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    if (!comment || !g_regex_match(form, comment, 0, &match))
        return true;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    return (*parts[1] ? integer_parse(parts[1], 1, MAX_SIDE, &buffer->size.width) &&
                            integer_parse(parts[2], 1, MAX_SIDE, &buffer->size.height)
                      : number_parse(parts[3], 1e-4, MAX_SCALE, &buffer->scale)) ||
           fail_within("%s: the size of %s", buffer->path, buffer->label);
}

static void bind_buffer(Shader *shader, const char *sampler, const char *label)
{
    if (shader_uniform(shader, sampler))
        *shader_add_input(shader, sampler) =
            (ShaderInput){ g_intern_string(sampler), INPUT_BUFFER, .state.edge = EDGE_REPEAT,
                           .name = label };
}

static const ShaderUniform *find_in_any(const ShaderGraph *graph, const Shader *image,
                                        const char *name)
{
    const ShaderUniform *uniform = shader_uniform(image, name);
    array_each (shader, &graph->shaders)
        uniform = uniform ?: shader_uniform(*shader, name);
    return uniform;
}

// Leaves `variant` nullptr if the file does not test for the macro.
static bool load_variant(InputFiles *files, const GlslSource *sources, const char *macro,
                         const Shader *plain, Shader **variant)
{
    *variant = shader_load(files, sources, macro, SHADER_IMAGE);
    if (!*variant)
        return false;
    if ((*variant)->hash == plain->hash)
        g_clear_pointer(variant, shader_free);
    return true;
}

static bool add_buffer(ShaderGraph *graph, Shader *buffer, const char *sampler)
{
    buffer->role = SHADER_BUFFER;
    buffer->label = g_intern_string(sampler);
    return graph_add(graph, buffer);
}

static bool add_macro_buffers(ShaderGraph *graph, InputFiles *files, const GlslSource *sources,
                              const Shader *image)
{
    static const char *const KINDS[][2] = { { "u_buffer", "BUFFER_" },
                                            { "u_doubleBuffer", "DOUBLE_BUFFER_" } };
    for (int i = 0; i < 2 * GRAPH_MAX_SHADERS; i++) {
        const char *const *kind = KINDS[i / GRAPH_MAX_SHADERS];
        g_autofree char *sampler = g_strdup_printf("%s%d", kind[0], i % GRAPH_MAX_SHADERS);
        g_autofree char *macro = g_strdup_printf("%s%d", kind[1], i % GRAPH_MAX_SHADERS);
        Shader *buffer = nullptr;
        if (find_in_any(graph, image, sampler) &&
            !load_variant(files, sources, macro, image, &buffer))
            return false;
        if (buffer && !add_buffer(graph, buffer, sampler))
            return false;
    }
    return true;
}

// With a POSTPROCESSING branch, that is the image, and the rest of the file draws u_scene for it.
static bool add_scene_buffer(ShaderGraph *graph, InputFiles *files, const GlslSource *sources,
                             Shader **image)
{
    Shader *scene = *image, *post = nullptr;
    if (shader_uniform(scene, "u_scene") &&
        !load_variant(files, sources, "POSTPROCESSING", scene, &post))
        return false;
    *image = post ?: scene;
    return !post || add_buffer(graph, scene, "u_scene");
}

static bool connect_macro_buffers(ShaderGraph *graph, Shader *image)
{
    array_each (buffer, &graph->shaders) {
        const char *label = (*buffer)->label;
        const ShaderUniform *uniform = find_in_any(graph, image, label);
        if (uniform && !read_buffer_size(*buffer, uniform->comment))
            return false;
        bind_buffer(image, label, label);
        array_each (reader, &graph->shaders)
            bind_buffer(*reader, label, label);
    }
    return true;
}

// ---- VS Code: a file for each buffer, which runs before those that name it ----

static const char *label_of(const char *path)
{
    g_autofree char *canonical = g_canonicalize_filename(path, nullptr);
    return g_intern_string(canonical);
}

// The first input that names a file which is neither in the graph nor waiting to go in.
static ShaderInput *next_new_buffer(const ShaderGraph *graph, const ShaderGraph *waiting)
{
    array_each (input, &graph_image(waiting)->inputs) {
        if (input->kind != INPUT_BUFFER || !input->origin.path)
            continue;
        const char *label = label_of(input->name);
        if (graph_find(graph, label) < 0 && graph_find(waiting, label) < 0)
            return input;
        input->name = label;
    }
    return nullptr;
}

// Takes the first shader, which ends up last.
static bool add_file_buffers(ShaderGraph *graph, InputFiles *files, Shader *first)
{
    ShaderGraph waiting = {};
    bool ok = graph_add(&waiting, first);
    while (ok && waiting.shaders.count > 0) {
        Shader *shader = graph_image(&waiting);
        shader->label = label_of(shader->path);
        const ShaderInput *input = next_new_buffer(graph, &waiting);
        if (input) {
            const GlslSource sources[] = { { input->name, nullptr }, {} };
            ok = graph_add(&waiting, shader_load(files, sources, nullptr, SHADER_BUFFER));
        } else {
            waiting.shaders.count--;
            ok = graph_add(graph, shader);
        }
    }
    graph_free(&waiting);
    return ok;
}

// An image that is read back becomes a buffer, and a new image shows it.
static bool show_through_buffer(ShaderGraph *graph, InputFiles *files)
{
    Shader *image = graph_image(graph);
    bind_buffer(image, "u_backbuffer", image->label);
    bool is_read = false;
    array_each (shader, &graph->shaders) {
        array_each (input, &(*shader)->inputs)
            is_read |= input->kind == INPUT_BUFFER && input->name == image->label;
    }
    if (!is_read)
        return true;
    image->role = SHADER_BUFFER;
    const GlslSource sources[] = {
        { image->path,
          "uniform sampler2D fb_drawn;"
          "void main() { gl_FragColor = texelFetch(fb_drawn, ivec2(gl_FragCoord), 0); }" },
        {},
    };
    if (!graph_add(graph, shader_load(files, sources, nullptr, SHADER_IMAGE)))
        return false;
    bind_buffer(graph_image(graph), "fb_drawn", image->label);
    return true;
}

static bool read_glsl(ShaderGraph *graph, InputFiles *files, const char *path, const char *text)
{
    const GlslSource sources[] = { { path, text }, {} };
    Shader *image = shader_load(files, sources, nullptr, SHADER_IMAGE);
    if (image &&
        !(add_macro_buffers(graph, files, sources, image) &&
          add_scene_buffer(graph, files, sources, &image) && connect_macro_buffers(graph, image)))
        g_clear_pointer(&image, shader_free);
    return image && add_file_buffers(graph, files, image) && show_through_buffer(graph, files);
}

static void free_graph(void *graph)
{
    graph_free(graph);
    g_free(graph);
}

static const ResourceType GRAPH_RESOURCE = { "shader", free_graph };

bool is_shader_file(const char *path)
{
    return path_has_extension(path, ".frag") || path_has_extension(path, ".glsl") ||
           path_has_extension(path, ".json");
}

ShaderGraph *graph_load(Resources *resources, const char *path, const char *text)
{
    ShaderGraph *graph = g_new0(ShaderGraph, 1);
    graph->id = resources_add(resources, &GRAPH_RESOURCE, graph);
    if (text || !path_has_extension(path, ".json"))
        return read_glsl(graph, &resources->files, path, text) ? graph : nullptr;
    g_autofree char *json = input_read_text(&resources->files, path, GLSL_MAX_BYTES);
    return json && shadertoy_read(graph, &resources->files, path, json) ? graph : nullptr;
}
