#include "render/prepared.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/stats.h"
#include "resource/texture.h"
#include "scene/guard.h"

enum { PARAM_FILE_LIMIT = 1 << 30 };

static void add_text(GPtrArray **list, const char *name, const char *value)
{
    if (!*list)
        *list = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(*list, g_strconcat(name, "=", value, NULL));
}

// A file that a parameter names is part of the recipe, however the scene goes on to read it.
static bool adopt_file(const Scene *scene, const Param *param)
{
    const char **variable = param->spec.variable;
    if (!*variable)
        return true;
    g_autofree char *path = path_from(param->text ? NULL : scene->folder, *variable);
    input_announce(&scene_resources()->files, path);
    g_auto(Bytes) content = { 0 };
    if (!file_read(path, PARAM_FILE_LIMIT, &content))
        return fail_within("%s", param->spec.name);
    input_add_content(&scene_resources()->files, content.items, content.count);
    g_autofree char *here = g_get_current_dir(), *absolute = path_from(here, path);
    *variable = g_intern_string(absolute);
    return true;
}

static bool apply_settings(PreparedRecipe *prepared, const GPtrArray *settings, const char *folder)
{
    Scene *scene = &prepared->scene;
    for (guint i = 0; settings && i < settings->len; i++) {
        if (!params_set(&scene->params, settings->pdata[i], folder))
            return false;
    }
    array_each (param, &scene->params) {
        if (param->spec.type == FB_PARAM_FILE && !adopt_file(scene, param))
            return false;
        if (param->text)
            add_text(&prepared->recipe.settings, param->spec.name, param->text);
    }
    return true;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool load_inputs(PreparedRecipe *prepared, const GPtrArray *textures, const char *folder)
{
    if (!textures)
        return true;
    if (!prepared->scene.shader)
        return fail("--texture is for shaders; a C scene takes a file as a parameter");
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy((GPtrArray *)textures, NULL, NULL);
    g_ptr_array_set_free_func(sorted, NULL);
    g_ptr_array_sort(sorted, compare_texts);
    for (guint i = 0; i < sorted->len; i++) {
        g_auto(GStrv) parts = g_strsplit(sorted->pdata[i], "=", 2);
        if (g_strv_length(parts) != 2 || !*parts[0] || !*parts[1])
            return fail("--texture %s is not N=FILE.png", (char *)sorted->pdata[i]);
        if (i > 0 && g_str_equal(array_last(&prepared->inputs)->name, parts[0]))
            return fail("--texture %s is given twice", parts[0]);
        g_autofree char *path = path_from(folder, parts[1]);
        ShaderInput input = { g_intern_string(parts[0]), texture_load(scene_resources(), path) };
        if (!input.texture.id)
            return false;
        array_push(&prepared->inputs, input);
        add_text(&prepared->recipe.textures, input.name, path);
    }
    return true;
}

static bool fill_defaults(Recipe *recipe, const FbScene *scene)
{
    bool blurs_by_sampling = recipe->shutter > 0 || recipe->lens == LENS_EXACT;
    if (!scene->draw && (recipe->orbit[0] != 0 || recipe->orbit[1] != 0 || recipe->zoom != 0 ||
                         recipe->lens != LENS_FAST))
        return fail("a shader has no camera for --orbit, --zoom or --lens to act on");
    if (blurs_by_sampling && recipe->samples == 1)
        return fail("--shutter and --lens exact blur by sampling, so they need --samples above 1");
    if (!recipe->samples)
        recipe->samples = blurs_by_sampling ? 64 : scene->draw ? 4 : 1;
    if (!recipe->size.width)
        recipe->size = (Size){ scene->width, scene->height };
    if (!recipe->fps.frames)
        recipe->fps = (Rate){ scene->fps, 1 };
    if (recipe->duration == 0)
        recipe->duration = scene->duration;
    if (recipe->zoom == 1)
        recipe->zoom = 0;
    return true;
}

bool prepared_load(PreparedRecipe *prepared, const Recipe *wanted, const char *folder)
{
    *prepared = (PreparedRecipe){ .recipe = *wanted };
    Recipe *recipe = &prepared->recipe;
    recipe->settings = recipe->textures = NULL;
    g_autofree char *argument =
        path_from(scene_is_file(wanted->scene) ? folder : NULL, wanted->scene);
    if (!scene_load(&prepared->scene, argument))
        return false;
    recipe->scene = prepared->scene.folder ? g_intern_string(argument) : prepared->scene.name;
    bool ok = apply_settings(prepared, wanted->settings, folder) &&
              load_inputs(prepared, wanted->textures, folder) &&
              fill_defaults(recipe, &prepared->scene.definition);
    stats_lap(TIME_LOADING);
    return ok || fail_within("%s", recipe->scene);
}

// Rounded to whole frames, so that a loop closes at any rate.
int prepared_loop_frames(const PreparedRecipe *prepared)
{
    const Recipe *recipe = &prepared->recipe;
    double frames = recipe->duration * recipe->fps.frames / recipe->fps.seconds;
    return frames > 0 ? (int)CLAMP(round(frames), 1, INT_MAX) : 0;
}

bool prepared_needs_whole_frames(const PreparedRecipe *prepared)
{
    return prepared->player.leaves_trails ||
           (prepared->scene.definition.draw && prepared->scene.shader);
}

// A frame may be published, so it must not tell where its maker keeps things.
static char *public_path(const char *path)
{
    if (!g_path_is_absolute(path))
        return g_strdup(path);
    g_autofree char *here = g_get_current_dir(), *prefix = g_strconcat(here, "/", NULL);
    return g_str_has_prefix(path, prefix) ? g_strdup(path + strlen(prefix))
                                          : g_path_get_basename(path);
}

static char *no_path(G_GNUC_UNUSED const char *path)
{
    return g_strdup("");
}

// A copy of the recipe with each of its paths passed through `rename`.
static Recipe with_paths(const PreparedRecipe *prepared, char *(*rename)(const char *))
{
    Recipe recipe = prepared->recipe;
    recipe.settings = recipe.textures = NULL;
    g_autofree char *scene = rename(recipe.scene);
    recipe.scene = g_intern_string(scene);
    array_each (param, &prepared->scene.params) {
        if (!param->text)
            continue;
        g_autofree char *value =
            param->spec.type == FB_PARAM_FILE ? rename(param->text) : g_strdup(param->text);
        add_text(&recipe.settings, param->spec.name, value);
    }
    for (guint i = 0; i < prepared->inputs.count; i++) {
        g_autofree char *path = rename(strchr(prepared->recipe.textures->pdata[i], '=') + 1);
        add_text(&recipe.textures, prepared->inputs.items[i].name, path);
    }
    return recipe;
}

static void make_metadata(PreparedRecipe *prepared)
{
    Metadata anonymous = { with_paths(prepared, no_path),
                           .source_hash = hash_number(prepared->scene.source_hash,
                                                      scene_resources()->files.hash) };
    g_autofree char *text = metadata_write(&anonymous);
    recipe_free(&anonymous.recipe);
    prepared->metadata =
        (Metadata){ with_paths(prepared, public_path), .identity = hash_text(0, text),
                    .source_hash = anonymous.source_hash };
}

bool prepared_set_up(PreparedRecipe *prepared)
{
    const Recipe *recipe = &prepared->recipe;
    float scene_height = (float)prepared->scene.definition.height;
    Viewpoint viewpoint = {
        .width = scene_height * (float)recipe->size.width / (float)recipe->size.height,
        .height = scene_height,
        .pixel_scale = (float)recipe->size.height / scene_height,
        .yaw = fb_radians(recipe->orbit[0]),
        .pitch = fb_radians(recipe->orbit[1]),
        .zoom = recipe->zoom != 0 ? (float)recipe->zoom : 1,
    };
    prepared->clock =
        (Clock){ (double)recipe->fps.seconds / recipe->fps.frames, prepared_loop_frames(prepared) };
    scene_resources()->files.folder = prepared->scene.folder;
    prepared_guard_frame(prepared, 0);
    player_start(&prepared->player, &prepared->scene, recipe->seed, prepared->clock, viewpoint);
    guard_end();
    make_metadata(prepared);

    if (prepared_needs_whole_frames(prepared) &&
        MAX(recipe->size.width, recipe->size.height) > WHOLE_FRAME_MAX_SIDE)
        return fail("%s: %s whole frames, which are limited to %d pixels a side", recipe->scene,
                    prepared->player.leaves_trails
                        ? "with no opaque fb_background it leaves trails. Those need"
                        : "post-processing needs",
                    WHOLE_FRAME_MAX_SIDE);
    return true;
}

static char *describe_frame(const PreparedRecipe *prepared, int frame, char **advice)
{
    g_autofree char *command = recipe_command(&prepared->recipe, frame);
    *advice = g_strconcat("to reproduce: ", command, NULL);
    return g_strdup_printf("%s: frame %d", prepared->recipe.scene, frame);
}

void prepared_guard_frame(const PreparedRecipe *prepared, int frame)
{
    g_autofree char *advice = NULL, *activity = describe_frame(prepared, frame, &advice);
    guard_begin(activity, advice);
}

bool fail_at_frame(const PreparedRecipe *prepared, int frame)
{
    g_autofree char *advice = NULL, *activity = describe_frame(prepared, frame, &advice);
    fail_within("%s", activity);
    return fail_advice("%s", advice);
}
