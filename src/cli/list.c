// flipbook list
#include "base/error.h"
#include "base/json.h"
#include "cli/command.h"
#include "scene/scene.h"

static int run(char **, GeneralOptions general)
{
    json_t *list = json_array();
    for (const FbScene *const *scene = scene_built_ins(); *scene; scene++) {
        json_array_append_new(list, json_pack("{s:s, s:s?}", "name", (*scene)->name, "description",
                                              (*scene)->description));
        if (general.quiet && !general.json)
            puts((*scene)->name);
        else if (!general.json)
            printf("%-11s %s\n", (*scene)->name, (*scene)->description);
    }
    if (general.json)
        json_print(stdout, json_incref(list));
    json_decref(list);
    return STATUS_OK;
}

const Command LIST_COMMAND = {
    "list",
    "",
    "list the built-in scenes",
    "Lists the built-in scenes; with --quiet, only their names.",
    .run = run,
};
