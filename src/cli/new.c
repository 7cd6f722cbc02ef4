// flipbook new
#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/printable.h"
#include "base/shell.h"
#include "cli/command.h"
#include "model/load.h"
#include "scene/scene.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const char *model;

static const Option NEW_OPTIONS[] = {
    { "--from", "SCENE", &OPTION_TEXT, 0, .help = "start from a built-in scene's source" },
    { 0 },
};

static const char *choose_source(const char *path)
{
    bool is_c = path_has_extension(path, ".c");
    static Scene scene;
    if (!scene_is_file(path) || path_has_extension(path, ".json") || model_is_file(path))
        fail("%s must end in .c, .frag or .glsl", path);
    else if (!model)
        return embedded_text(is_c ? "src/cli/starters/starter.c" : "src/cli/starters/starter.frag");
    else if (!is_c || scene_is_file(model))
        fail("--from copies a built-in scene, to a file that ends in .c");
    else if (scene_load(&scene, model))
        return scene_built_in_source(scene.name);
    return NULL;
}

static bool create(const char *path, const char *text)
{
    if (!folder_make_for(path))
        return false;
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return errno == EEXIST ? fail("%s exists already, and was left as it is", path)
                               : fail_errno("cannot write %s", path);
    bool written = fd_write(fd, text, strlen(text));
    if (close(fd) == 0 && written)
        return true;
    fail_errno("cannot write %s", path);
    unlink(path);
    return false;
}

static int run(char **operands, GeneralOptions general)
{
    const char *path = operands[0], *source = choose_source(path);
    if (!source || !create(path, source))
        return STATUS_TROUBLE;
    g_autoptr(GString) command = g_string_new("flipbook render");
    text_add_path(command, path);
    g_string_append(command, " --out preview.png --watch");
    if (general.json)
        text_print_json(stdout, json_pack("{s:o, s:o}", "file", text_json(path), "command",
                                          text_json(command->str)));
    else if (!general.quiet)
        text_print_line(stdout, "Wrote %s. To see it as you edit: %s", path, command->str);
    return STATUS_OK;
}

const Command NEW_COMMAND = {
    "new",
    "FILE.c|FILE.frag",
    "write a starter scene",
    "Writes a scene to start from, in C or as a fragment shader. It never replaces a file.",
    { { "Options", NEW_OPTIONS, &model } },
    run,
};
