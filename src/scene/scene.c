#include "scene/scene.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "image/image.h"
#include "model/load.h"
#include "scene/compile.h"
#include "scene/glsl_in_c.h"
#include "scene/model_scene.h"
#include "scene/shader_files.h"

// Built-in scenes register before main() starts, and a user's as its library is loaded.
static ARRAY(const FbScene *) registered;

void fb_register_scene(const FbScene *scene)
{
    array_push(&registered, scene);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const FbScene *const *)a)->name, (*(const FbScene *const *)b)->name);
}

const FbScene *const *scene_built_ins()
{
    static ARRAY(const FbScene *) sorted;
    if (sorted.count == 0) {
        array_append(&sorted, registered.items, registered.count);
        qsort(sorted.items, sorted.count, sizeof(const FbScene *), compare_names);
        array_push(&sorted, nullptr);
    }
    return sorted.items;
}

const char *scene_built_in_source(const char *name)
{
    g_autofree char *path = g_strdup_printf("scenes/%s.c", name);
    return embedded_text(path);
}

bool scene_is_file(const char *argument)
{
    return path_has_extension(argument, ".c") || is_shader_file(argument) ||
           model_is_file(argument);
}

// Of the scenes' files in the current folder, one that has this name before its extension; or
// nullptr.
static char *find_file_called(const char *name)
{
    g_autoptr(GPtrArray) files = folder_list(".");
    for (guint i = 0; files && i < files->len; i++) {
        const char *file = files->pdata[i];
        if (scene_is_file(file) && g_str_has_prefix(file, name) &&
            strrchr(file, '.') == file + strlen(name))
            return g_strdup(file);
    }
    return nullptr;
}

static bool fail_unknown_scene(const char *name)
{
    g_autofree char *file = find_file_called(name);
    if (file)
        return fail("unknown scene '%s'; did you mean '%s'?", name, file);
    if (strpbrk(name, "./") || is_folder(name))
        return fail("%s is not a scene; a scene's file ends in .c, .frag or .glsl, a Shadertoy "
                    "file in .json, and a model in %s",
                    name, MODEL_EXTENSIONS);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const FbScene *const *known = scene_built_ins(); *known; known++)
        g_ptr_array_add(names, (void *)(*known)->name);
    g_ptr_array_add(names, nullptr);
    return fail_unknown("scene", name, (const char *const *)names->pdata);
}

static bool load_built_in(Scene *scene, const char *name)
{
    for (const FbScene *const *known = scene_built_ins(); *known; known++) {
        if (g_ascii_strcasecmp((*known)->name, name) == 0) {
            scene->name = (*known)->name;
            scene->definition = **known;
            scene->source_hash = hash_text(0, scene_built_in_source(scene->name));
            return true;
        }
    }
    return fail_unknown_scene(name);
}

static bool load_c_file(Scene *scene, const char *path)
{
    scene_built_ins(); // takes note of them before there are others
    size_t before = registered.count;
    if (!compile_and_load(path, &scene->source_hash, &scene->memory))
        return false;
    if (registered.count == before)
        return fail("%s has no FB_SCENE(name, .draw = draw) to declare its scene", path);
    scene->definition = **array_last(&registered);
    return true;
}

static bool load_model_file(Scene *scene, const char *path)
{
    scene->model = model_scene_load(scene->resources, path, &scene->definition);
    return scene->model;
}

static bool adopt_definition(Scene *scene)
{
    FbScene *definition = &scene->definition;
    if (!definition->draw)
        return fail("FB_SCENE needs a .draw function");
    if ((definition->width == 0) != (definition->height == 0) ||
        MIN(definition->width, definition->height) < 0 ||
        MAX(definition->width, definition->height) > IMAGE_MAX_SIDE)
        return fail("FB_SCENE needs both .width and .height in 1..%d, or neither", IMAGE_MAX_SIDE);
    if (definition->fps < 0 || definition->fps > SCENE_MAX_FPS ||
        !(definition->duration >= 0 && definition->duration <= SCENE_MAX_SECONDS))
        return fail("FB_SCENE needs .fps in 1..%d and .duration in 0..%d", SCENE_MAX_FPS,
                    SCENE_MAX_SECONDS);
    for (int i = 0; i < FB_MAX_PARAMS && definition->params[i].name; i++) {
        if (!params_add(&scene->params, definition->params[i]))
            return false;
    }
    if (definition->post && definition->post_file)
        return fail("FB_SCENE takes .post or .post_file, not both");
    if (!definition->post && !definition->post_file)
        return true;
    g_autofree char *path =
        definition->post ? nullptr : path_from(scene->folder, definition->post_file);
    GlslSource source =
        path ? (GlslSource){ path, nullptr }
             : glsl_from_scene(scene->folder, scene->name, definition->post, ".post");
    scene->shader = graph_load(scene->resources, source.path, source.text);
    if (scene->shader)
        graph_bind_frame(scene->shader);
    return scene->shader;
}

static bool load_shader_file(Scene *scene, const char *path)
{
    scene->shader = graph_load(scene->resources, path, nullptr);
    if (!scene->shader)
        return false;
    scene->definition.description = scene->shader->description;
    scene->definition.credit = scene->shader->credit;
    array_each (shader, &scene->shader->shaders) {
        if (!shader_add_params(*shader, &scene->params))
            return false;
    }
    return true;
}

static void name_after_file(Scene *scene, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    name[strrchr(name, '.') - name] = '\0';
    scene->folder = scene->resources->files.folder = g_intern_string(folder);
    scene->name = g_intern_string(name[strspn(name, ".")] ? name : "scene");
}

static bool load_any(Scene *scene, const char *argument)
{
    if (is_shader_file(argument))
        return load_shader_file(scene, argument);
    bool is_loaded = !scene_is_file(argument)  ? load_built_in(scene, argument)
                     : model_is_file(argument) ? load_model_file(scene, argument)
                                               : load_c_file(scene, argument);
    return is_loaded && (adopt_definition(scene) || fail_within("%s", argument));
}

bool scene_load(Scene *scene, const char *argument)
{
    *scene = (Scene){ .resources = scene_resources() }; // the ones that its API calls will reach
    if (scene_is_file(argument))
        name_after_file(scene, argument);
    if (!load_any(scene, argument))
        return false;

    FbScene *definition = &scene->definition;
    definition->width = definition->width ? definition->width : 1280;
    definition->height = definition->height ? definition->height : 720;
    definition->fps = definition->fps ? definition->fps : 60;
    return true;
}
