// flipbook info
#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/number.h"
#include "base/printable.h"
#include "cli/command.h"
#include "cli/model_report.h"
#include "render/metadata.h"
#include "scene/guard.h"
#include "scene/scene.h"

static void add_to_json(const char *option, const char *value, void *options)
{
    const char *key = option + strlen("--");
    if (!g_str_equal(key, "set") && !g_str_equal(key, "texture")) {
        json_object_set_new(options, key, value ? json_from_text(value) : json_true());
        return;
    }
    if (!json_object_get(options, key))
        json_object_set_new(options, key, json_array());
    json_array_append_new(json_object_get(options, key), json_from_text(value));
}

static bool describe_frame(const char *path, GeneralOptions general)
{
    g_auto(PngFile) file = {};
    Metadata metadata = {};
    bool ok = png_file_open_header(&file, path) && metadata_read(&metadata, &file);
    g_auto(Recipe) recipe = metadata.recipe;
    if (!ok)
        return false;
    g_autofree char *command = recipe_command(&recipe, metadata.frame);
    if (!general.json) {
        puts(command);
        return true;
    }
    json_t *options = json_object();
    recipe_each_option(&recipe, add_to_json, options);
    g_autofree char *software = png_file_text(&file, "Software"),
                    *renderer = png_file_text(&file, RENDERER_KEYWORD);
    g_autofree char *identity = g_strdup_printf("%016" G_GINT64_MODIFIER "x", metadata.identity);
    g_autofree char *source = g_strdup_printf("%016" G_GINT64_MODIFIER "x", metadata.source_hash);
    json_print(stdout, json_pack("{s:o, s:o, s:i, s:o, s:s, s:s, s:i, s:o, s:o}", "command",
                                 json_from_text(command), "scene", json_from_text(recipe.scene),
                                 "frame", metadata.frame, "options", options, "identity", identity,
                                 "source", source, "revision", metadata.revision, "software",
                                 json_from_text(software), "renderer", json_from_text(renderer)));
    return true;
}

static void print_scene_json(const Scene *scene)
{
    json_t *params = json_array();
    array_each (param, &scene->params) {
        g_autofree char *range = param_range_text(param);
        json_array_append_new(
            params,
            json_pack("{s:o, s:s, s:o, s:o, s:o}", "name", json_from_text(param->spec.name), "type",
                      param_type_name(param), "default", json_from_text(param->default_text),
                      "range", json_from_text(range), "help", json_from_text(param->spec.help)));
    }
    const FbScene *definition = &scene->definition;
    json_print(stdout, json_pack("{s:o, s:o, s:o, s:i, s:i, s:i, s:f, s:o, s:o*}", "name",
                                 json_from_text(scene->name), "description",
                                 json_from_text(definition->description), "credit",
                                 json_from_text(definition->credit), "width", definition->width,
                                 "height", definition->height, "fps", definition->fps, "duration",
                                 definition->duration, "parameters", params, "model",
                                 scene->model ? model_report_json(scene->model) : nullptr));
}

static void print_scene(const Scene *scene)
{
    const FbScene *definition = &scene->definition;
    printable_line(stdout, "%s%s%s", scene->name, definition->description ? ": " : "",
                   definition->description ? definition->description : "");
    if (definition->credit)
        printable_line(stdout, "%s", definition->credit);
    printf("%dx%d at %d frames a second; ", definition->width, definition->height, definition->fps);
    if (definition->duration > 0)
        printf("loops every %s s\n", number_text(definition->duration).text);
    else
        puts("does not loop");
    if (scene->model)
        model_report_print(scene->model);
    if (scene->params.count > 0)
        puts("\nParameters, for --set NAME=VALUE, with their defaults:");
    array_each (param, &scene->params) {
        g_autofree char *setting = g_strconcat(param->spec.name, "=", param->default_text, nullptr);
        g_autofree char *range = param_range_text(param);
        const char *help = param->spec.help ? param->spec.help : "";
        printable_line(stdout, "  %-24s %s%s(%s)", setting, help, *help ? " " : "", range);
    }
}

static int run(char **operands, GeneralOptions general)
{
    if (path_has_extension(operands[0], ".png"))
        return describe_frame(operands[0], general) ? STATUS_OK : STATUS_TROUBLE;
    static Scene scene;
    guard_install(0);
    if (!scene_load(&scene, operands[0]))
        return STATUS_TROUBLE;
    (general.json ? print_scene_json : print_scene)(&scene);
    return STATUS_OK;
}

const Command INFO_COMMAND = {
    "info",
    "SCENE|FRAME.png",
    "show a scene's parameters, or a frame's recipe",
    "For a scene, shows its size, its loop and its parameters.\n"
    "For a model, also its bounds, triangles, materials and animations.\n"
    "For a frame, prints the command that renders it again.",
    .run = run,
};
