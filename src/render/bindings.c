#include "render/bindings.h"

#include "base/error.h"
#include "base/file.h"
#include "scene/model_scene.h"

// A file that a parameter names is part of the recipe, however the scene goes on to read it.
static bool adopt_file(const Scene *scene, const Param *param)
{
    const char **variable = param->spec.variable;
    if (!*variable)
        return true;
    g_autofree char *path = path_from(param->text ? nullptr : scene->folder, *variable);
    if (!input_add_file(&scene->resources->files, path))
        return fail_within("%s", param->spec.name);
    g_autofree char *here = g_get_current_dir(), *absolute = path_from(here, path);
    *variable = g_intern_string(absolute);
    return true;
}

bool bind_settings(Scene *scene, const GPtrArray *settings, const char *folder, Recipe *recipe)
{
    for (guint i = 0; settings && i < settings->len; i++) {
        if (!params_set(&scene->params, settings->pdata[i], folder))
            return false;
    }
    array_each (param, &scene->params) {
        if (param->spec.type == FB_PARAM_FILE && !adopt_file(scene, param))
            return false;
        if (param->text)
            option_list_add(&recipe->settings, param->spec.name, param->text);
    }
    return !scene->model ||
           model_scene_prepare(scene->resources, &scene->definition, recipe->duration);
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool bind_texture(const Scene *scene, const char *option, const char *folder, Recipe *recipe)
{
    g_auto(GStrv) parts = g_strsplit(option, "=", 2);
    if (g_strv_length(parts) != 2 || !*parts[0] || !*parts[1])
        return fail("--texture %s is not N=FILE", option);
    ShaderInput input = input_from_option(parts[1], folder);
    g_autofree char *text = path_from(folder, parts[1]);
    option_list_add(&recipe->textures, parts[0], text);
    // The identity has no paths, so it must get the settings that follow one from here.
    const int settings[] = { input.state.shrinks_nearest, (int)input.state.mipmaps,
                             (int)input.state.edge, input.is_upright, input.is_srgb };
    input_add_content(&scene->resources->files, settings, sizeof settings);
    return graph_bind(scene->shader, parts[0], input) || fail_within("--texture %s", option);
}

bool bind_textures(const Scene *scene, const GPtrArray *textures, const char *folder,
                   Recipe *recipe)
{
    if (!scene->shader)
        return (!textures && !recipe->media) ||
               fail("%s is for shaders; a C scene takes a file as a parameter",
                    textures ? "--texture" : "--media");
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    if (textures)
        g_ptr_array_extend(sorted, (GPtrArray *)textures, nullptr, nullptr);
    g_ptr_array_sort(sorted, compare_texts);
    for (guint i = 0; i < sorted->len; i++) {
        if (!bind_texture(scene, sorted->pdata[i], folder, recipe))
            return false;
    }
    if (recipe->media) {
        g_autofree char *media = path_from(folder, recipe->media);
        recipe->media = g_intern_string(media);
    }
    return graph_prepare(scene->shader, scene->resources, recipe->media ?: scene->folder);
}
