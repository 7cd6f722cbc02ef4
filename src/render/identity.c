#include "render/identity.h"

#include "base/hash.h"

// A frame may be published, so it must not tell where its maker keeps things.
static char *public_path(const char *path)
{
    if (!g_path_is_absolute(path))
        return g_strdup(path);
    g_autofree char *here = g_get_current_dir(), *prefix = g_strconcat(here, "/", nullptr);
    return g_str_has_prefix(path, prefix) ? g_strdup(path + strlen(prefix))
                                          : g_path_get_basename(path);
}

static char *no_path(const char *)
{
    return g_strdup("");
}

// A copy of the recipe with each of its paths passed through `rename`.
static Recipe with_paths(const Recipe *original, const Scene *scene, char *(*rename)(const char *))
{
    Recipe recipe = *original;
    recipe.settings = recipe.textures = nullptr;
    g_autofree char *source = rename(recipe.scene);
    recipe.scene = g_intern_string(source);
    g_autofree char *media = recipe.media ? rename(recipe.media) : nullptr;
    recipe.media = media && *media ? g_intern_string(media) : nullptr;
    array_each (param, &scene->params) {
        if (!param->text)
            continue;
        g_autofree char *value =
            param->spec.type == FB_PARAM_FILE ? rename(param->text) : g_strdup(param->text);
        option_list_add(&recipe.settings, param->spec.name, value);
    }
    for (guint i = 0; original->textures && i < original->textures->len; i++) {
        g_auto(GStrv) parts = g_strsplit(original->textures->pdata[i], "=", 2);
        g_autofree char *path = rename(parts[1]);
        option_list_add(&recipe.textures, parts[0], path);
    }
    return recipe;
}

Metadata identity_metadata(const Recipe *recipe, const Scene *scene)
{
    Metadata metadata = { with_paths(recipe, scene, no_path), .revision = PICTURE_REVISION,
                          .source_hash =
                              hash_number(scene->source_hash, scene->resources->files.hash) };
    g_autofree char *text = metadata_write(&metadata);
    recipe_free(&metadata.recipe);
    metadata.recipe = with_paths(recipe, scene, public_path);
    metadata.identity = hash_text(0, text);
    return metadata;
}
