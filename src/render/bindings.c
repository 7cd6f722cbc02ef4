#include "render/bindings.h"

#include "base/error.h"
#include "base/file.h"
#include "resource/texture.h"

// A file that a parameter names is part of the recipe, however the scene goes on to read it.
static bool adopt_file(const Scene *scene, const Param *param)
{
    const char **variable = param->spec.variable;
    if (!*variable)
        return true;
    g_autofree char *path = path_from(param->text ? NULL : scene->folder, *variable);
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
    return true;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool bind_textures(const Scene *scene, const GPtrArray *textures, const char *folder,
                   Recipe *recipe, ShaderInputs *inputs)
{
    if (!textures)
        return true;
    if (!scene->shader)
        return fail("--texture is for shaders; a C scene takes a file as a parameter");
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)textures, NULL, NULL);
    g_ptr_array_set_free_func(sorted, NULL);
    g_ptr_array_sort(sorted, compare_texts);
    for (guint i = 0; i < sorted->len; i++) {
        g_auto(GStrv) parts = g_strsplit(sorted->pdata[i], "=", 2);
        if (g_strv_length(parts) != 2 || !*parts[0] || !*parts[1])
            return fail("--texture %s is not N=FILE.png", (char *)sorted->pdata[i]);
        if (i > 0 && g_str_equal(array_last(inputs)->name, parts[0]))
            return fail("--texture %s is given twice", parts[0]);
        g_autofree char *path = path_from(folder, parts[1]);
        ShaderInput input = { g_intern_string(parts[0]), texture_load(scene->resources, path) };
        if (!input.texture.id)
            return false;
        array_push(inputs, input);
        option_list_add(&recipe->textures, input.name, path);
    }
    return true;
}
