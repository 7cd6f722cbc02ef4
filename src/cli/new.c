// flipbook new
#include "base/embedded.h"
#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/printable.h"
#include "base/shell.h"
#include "base/suggest.h"
#include "cli/command.h"
#include "model/load.h"
#include "scene/scene.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static const char *from;

// Each is a file in src/cli/starters/.
static const char *const STARTERS[] = { "2d", "3d", "model", "shader", "buffer", nullptr };

static const Option NEW_OPTIONS[] = {
    { "--from", "SCENE", &OPTION_TEXT, 0, "a starter or a built-in scene (3d; shader for a .frag)",
      .choices = STARTERS },
    {},
};

static const char *starter_source(const char *name, const char *extension)
{
    g_autofree char *lower = g_ascii_strdown(name, -1),
                    *path = g_strconcat("src/cli/starters/", lower, extension, nullptr);
    return embedded_text(path);
}

static const char *fail_unknown_source(const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const char *const *starter = STARTERS; *starter; starter++)
        g_ptr_array_add(names, (void *)*starter);
    for (const FbScene *const *scene = scene_built_ins(); *scene; scene++)
        g_ptr_array_add(names, (void *)(*scene)->name);
    g_ptr_array_add(names, nullptr);
    fail_unknown("starter or built-in scene", name, (const char *const *)names->pdata);
    return nullptr;
}

static const char *choose_source(const char *path)
{
    bool is_c = path_has_extension(path, ".c");
    if (!scene_is_file(path) || path_has_extension(path, ".json") || model_is_file(path)) {
        fail("%s must end in .c, .frag or .glsl", path);
        return nullptr;
    }
    const char *name = from ? from : is_c ? "3d" : "shader";
    const char *in_c = starter_source(name, ".c"), *in_glsl = starter_source(name, ".frag");
    if (!in_c)
        in_c = scene_built_in_source(name);
    if (!in_c && !in_glsl)
        return fail_unknown_source(name);
    const char *source = is_c ? in_c : in_glsl;
    if (!source)
        fail("--from %s needs a file that ends in %s", name, is_c ? ".frag or .glsl" : ".c");
    return source;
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
    shell_add_path(command, path);
    g_string_append(command, " --out preview.png --watch");
    if (general.json)
        json_print(stdout, json_pack("{s:o, s:o}", "file", json_from_text(path), "command",
                                     json_from_text(command->str)));
    else if (!general.quiet)
        printable_line(stdout, "Wrote %s. To see it as you edit: %s", path, command->str);
    return STATUS_OK;
}

const Command NEW_COMMAND = {
    "new",
    "FILE.c|FILE.frag",
    "write a starter scene",
    "Writes a scene to start from, in C or as a fragment shader. It never replaces a file.\n"
    "--from chooses one of these starters, or any scene from `flipbook list`:\n"
    "\n"
    "    2d       FILE.c      paths, a gradient and text\n"
    "    3d       FILE.c      boxes, lights and a camera\n"
    "    model    FILE.c      a model file on a plinth, with shadows\n"
    "    shader   FILE.frag   a landscape, written as for Shadertoy\n"
    "    buffer   FILE.frag   a shader that reads its own last frame",
    { { "Options", NEW_OPTIONS, &from } },
    run,
};
