#include "scene/shadertoy.h"

#include "base/error.h"
#include "base/options.h"
#include "scene/shader_load.h"
#include "scene/shader_uniforms.h"

#include <jansson.h>

// In the order that they run; the same as a pass's "type".
enum { PASS_BUFFER, PASS_CUBEMAP, PASS_IMAGE, PASS_COMMON, PASS_SOUND };

typedef struct {
    ShaderGraph *graph;
    InputFiles *files;
    const char *path;
    const json_t *passes;
    const json_t *common; // nullptr if there is none
} Toy;

// The API and the browser have different names for some things. "" if neither is there.
static const char *text_at(const json_t *object, const char *key, const char *other_key)
{
    const json_t *value = json_object_get(object, key);
    value = value || !other_key ? value : json_object_get(object, other_key);
    return json_is_string(value) ? json_string_value(value) : "";
}

static bool is_true(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key)) ||
           g_str_equal(text_at(object, key, nullptr), "true");
}

// An id is a number or a word. Each of Shadertoy's buffers has one of each.
static const char *label_of(const json_t *object)
{
    static const char *const SAME[][2] = { { "4dXGR8", "257" },
                                           { "XsXGR8", "258" },
                                           { "4sXGR8", "259" },
                                           { "XdfGR8", "260" },
                                           { "4dX3Rr", "41" } };
    const json_t *id = json_object_get(object, "id");
    g_autofree char *text = json_is_integer(id)
                                ? g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(id))
                                : g_strdup(text_at(object, "id", nullptr));
    for (size_t i = 0; i < G_N_ELEMENTS(SAME); i++) {
        if (g_str_equal(text, SAME[i][0]))
            return g_intern_string(SAME[i][1]);
    }
    return g_intern_string(text);
}

static bool read_sampler(ShaderInput *input, const json_t *sampler)
{
    bool is_picture = input->kind == INPUT_FILE;
    input->state = (SamplerState){ .mipmaps = is_picture ? MIPMAPS_LINEAR : MIPMAPS_NONE,
                                   .edge = is_picture ? EDGE_REPEAT : EDGE_CLAMP };
    input->is_upright =
        json_object_get(sampler, "vflip") ? is_true(sampler, "vflip") : input->shape == SHAPE_2D;
    input->is_srgb = is_true(sampler, "srgb");
    const char *words[] = { text_at(sampler, "filter", nullptr),
                            text_at(sampler, "wrap", nullptr) };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const char *word = g_str_equal(words[i], "none") ? "nearest" : words[i];
        if (*word && !input_apply_setting(input, word))
            return fail("'%s' is no filter or wrap that flipbook knows", word);
    }
    return true;
}

static bool read_input(Shader *shader, const json_t *object)
{
    const json_t *channel = json_object_get(object, "channel");
    if (!json_is_integer(channel) || json_integer_value(channel) < 0 ||
        json_integer_value(channel) >= MAX_CHANNELS)
        return fail("an input needs a channel from 0 to %d", MAX_CHANNELS - 1);
    const char *type = text_at(object, "ctype", "type"), *file = text_at(object, "src", "filepath");
    const char *label = label_of(object);
    bool is_cube = g_str_equal(type, "cubemap"), is_volume = g_str_equal(type, "volume");
    ShaderInput *input =
        shader_add_input(shader, channel_sampler((int)json_integer_value(channel)));
    *input = (ShaderInput){ input->sampler, INPUT_FILE,
                            is_cube     ? SHAPE_CUBE
                            : is_volume ? SHAPE_3D
                                        : SHAPE_2D,
                            .name = g_intern_string(file), .is_stock = true };
    if (g_str_equal(type, "buffer") || (is_cube && g_str_equal(label, "41"))) {
        input->kind = INPUT_BUFFER;
        input->name = label;
    } else if (g_str_equal(type, "keyboard")) {
        input->kind = INPUT_KEYBOARD;
    } else if (!is_cube && !is_volume && !g_str_equal(type, "texture")) {
        g_autofree char *what = g_strdup_printf("the %s %s", *type ? type : "input", file);
        input->kind = INPUT_REFUSED;
        input->name = g_intern_string(g_strchomp(what));
    }
    return read_sampler(input, json_object_get(object, "sampler"));
}

static bool read_type(const json_t *pass, int *type)
{
    static const char *const TYPES[] = { "buffer", "cubemap", "image", "common", "sound", nullptr };
    const char *name = text_at(pass, "type", nullptr);
    return choice_parse(*name ? name : "image", TYPES, type) || fail_within("a pass's type");
}

static const char *path_of(const Toy *toy, const json_t *pass)
{
    const char *name = text_at(pass, "name", nullptr);
    g_autofree char *path =
        g_strdup_printf("%s (%s)", toy->path, *name ? name : text_at(pass, "type", nullptr));
    return g_intern_string(path);
}

static bool read_pass(const Toy *toy, const json_t *pass, ShaderRole role)
{
    const GlslSource sources[] = { { path_of(toy, toy->common),
                                     text_at(toy->common, "code", nullptr) },
                                   { path_of(toy, pass), text_at(pass, "code", nullptr) },
                                   {} };
    Shader *shader = shader_load(toy->files, sources + !toy->common, nullptr, role);
    if (!graph_add(toy->graph, shader))
        return false;
    if (role != SHADER_IMAGE)
        shader->label = label_of(json_array_get(json_object_get(pass, "outputs"), 0));
    shader->inputs.count = 0; // the file says all that is bound
    for (int channel = 0; channel < MAX_CHANNELS; channel++)
        shader_add_input(shader, channel_sampler(channel))->kind = INPUT_BLACK;
    const json_t *inputs = json_object_get(pass, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        if (!read_input(shader, json_array_get(inputs, i)))
            return fail_within("%s", shader->path);
    }
    return true;
}

static bool read_passes(Toy *toy)
{
    int counts[PASS_SOUND + 1] = {}, type = 0;
    for (size_t i = 0; i < json_array_size(toy->passes); i++) {
        const json_t *pass = json_array_get(toy->passes, i);
        if (!read_type(pass, &type))
            return fail_within("%s", toy->path);
        counts[type]++;
        toy->common = type == PASS_COMMON ? pass : toy->common;
    }
    if (counts[PASS_IMAGE] != 1 || counts[PASS_COMMON] > 1)
        return fail("%s must have one Image pass, and at most one Common", toy->path);
    if (counts[PASS_SOUND] > 0)
        toy->graph->note = "its Sound pass is left out: flipbook renders only pictures";
    static const ShaderRole ROLES[] = { SHADER_BUFFER, SHADER_CUBE, SHADER_IMAGE };
    for (int wanted = 0; wanted <= PASS_IMAGE; wanted++) {
        for (size_t i = 0; i < json_array_size(toy->passes); i++) {
            const json_t *pass = json_array_get(toy->passes, i);
            if (read_type(pass, &type) && type == wanted && !read_pass(toy, pass, ROLES[type]))
                return false;
        }
    }
    return true;
}

static bool read_shader(Toy *toy, const json_t *root)
{
    // A whole account's export, and some tools, have a list.
    const json_t *list = json_is_array(root) ? root : json_object_get(root, "shaders");
    if (json_array_size(list) > 1)
        return fail("%s holds %zu shaders; save the one to render in a file of its own", toy->path,
                    json_array_size(list));
    root = list ? json_array_get(list, 0) : root;
    root = json_object_get(root, "Shader") ? json_object_get(root, "Shader") : root;
    if (*text_at(root, "Error", nullptr))
        return fail("%s holds only Shadertoy's error: %s", toy->path,
                    text_at(root, "Error", nullptr));
    toy->passes = json_object_get(root, "renderpass");
    if (!json_is_array(toy->passes))
        return fail("%s is not a Shadertoy file: it has no list called renderpass", toy->path);
    const json_t *info = json_object_get(root, "info");
    const char *name = text_at(info, "name", nullptr), *author = text_at(info, "username", nullptr);
    g_autofree char *credit = g_strdup_printf("By %s, on Shadertoy", author);
    toy->graph->description = g_intern_string(*name ? name : nullptr);
    toy->graph->credit = g_intern_string(*author ? credit : nullptr);
    return read_passes(toy);
}

bool shadertoy_read(ShaderGraph *graph, InputFiles *files, const char *path, const char *text)
{
    json_error_t error;
    json_t *root = json_loads(text, 0, &error);
    if (!root)
        return fail("%s:%d: it is not JSON: %s", path, error.line, error.text);
    bool ok = read_shader(&(Toy){ graph, files, .path = path }, root);
    json_decref(root);
    return ok;
}
