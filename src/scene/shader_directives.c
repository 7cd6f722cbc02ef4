#include "scene/shader_directives.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/options.h"
#include "scene/shader_uniforms.h"

#include <math.h>

static void read_version(Shader *shader, const char *argument)
{
    int version = (int)MIN(g_ascii_strtoull(argument, nullptr, 10), 1000);
    bool is_es = strstr(argument, "es") || version == 100;
    shader->version = is_es ? (version > 300 ? 450 : 330) : CLAMP(version, 330, 450);
}

static void read_extension(Shader *shader, const char *argument)
{
    // Those for GLSL ES are all part of the desktop language.
    argument += strspn(argument, " ");
    g_autofree char *name =
        g_strndup(argument, strspn(argument, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"));
    if (g_str_has_prefix(name, "GL_") && !g_str_has_prefix(name, "GL_OES_"))
        g_string_append_printf(shader->extensions, "#extension %s : enable\n", name);
}

static bool has_extension_among(const char *path, const char *extensions)
{
    g_auto(GStrv) list = g_strsplit(extensions, " ", -1);
    for (char **extension = list; *extension; extension++) {
        if (path_has_extension(path, *extension))
            return true;
    }
    return false;
}

static void read_channel_source(ShaderInput *input, const Shader *shader, const char *source,
                                Origin origin)
{
    source += g_str_has_prefix(source, "file://") ? strlen("file://") : 0;
    g_autofree char *folder = g_path_get_dirname(origin.path), *path = path_from(folder, source);
    bool is_refused = strstr(source, "://") ||
                      has_extension_among(source, ".mp3 .ogg .wav .flac .m4a .mp4 .webm .ogv .mov");
    bool is_shader = has_extension_among(source, ".glsl .frag .fs .fsh .txt");
    bool is_self = g_str_equal(source, "self");
    input->kind = is_refused ? INPUT_REFUSED : is_shader || is_self ? INPUT_BUFFER : INPUT_FILE;
    input->name = is_self ? shader->path : g_intern_string(is_refused ? source : path);
    input->origin = origin;
    input->shape = path_has_extension(source, ".bin") ? SHAPE_3D : SHAPE_2D;
    input->state.edge = input->kind == INPUT_BUFFER ? EDGE_CLAMP : EDGE_REPEAT;
    input->is_upright = true;
}

static bool read_channel_setting(ShaderInput *input, const char *key, const char *value)
{
    static const char *const KEYS[] = { "MinFilter", "MagFilter", "WrapMode", "Type", nullptr };
    static const char *const VALUES[][7] = {
        { "Linear", "Nearest", "LinearMipMapNearest", "NearestMipMapNearest", "LinearMipMapLinear",
          "NearestMipMapLinear" },
        { "Linear", "Nearest" },
        { "Clamp", "Repeat", "Mirror" },
        { "Texture2D", "CubeMap" },
    };
    int which = 0, choice = 0;
    if (!choice_parse(key, KEYS, &which) || !choice_parse(value, VALUES[which], &choice))
        return false;
    if (which == 0) {
        input->state.shrinks_nearest = choice % 2;
        input->state.mipmaps = (MipmapFilter)(choice / 2);
    } else if (which == 1) {
        input->state.enlarges_nearest = choice;
    } else if (which == 2) {
        input->state.edge = (EdgeMode)choice;
    } else if (choice == 1 && input->kind != INPUT_BUFFER) {
        input->shape = SHAPE_CUBE;
        input->is_upright = false;
    }
    return true;
}

// Settings may come before the source, so they are read in a second round.
static bool read_channel(Shader *shader, const GlslDirective *directive, bool reads_settings)
{
    g_auto(GStrv) parts = g_strsplit(directive->words, "::", 2);
    if (channel_of(g_strstrip(parts[0])) < 0)
        return fail("the channels are iChannel0 to iChannel%d", MAX_CHANNELS - 1);
    if (!directive->quoted)
        return fail("#%s needs a value in quotes", directive->words);
    ShaderInput *input = shader_add_input(shader, parts[0]);
    if (!parts[1] && !reads_settings)
        read_channel_source(input, shader, directive->quoted, directive->origin);
    return !parts[1] || !reads_settings ||
           read_channel_setting(input, g_strstrip(parts[1]), directive->quoted);
}

static bool read_range(ShaderUniform *uniform, const char *text)
{
    // The preprocessor leaves spaces around a macro, and GLSL allows 1.f.
    g_autoptr(GString) bare = g_string_new("");
    for (; *text; text++) {
        if (*text != ' ' && *text != 'f')
            g_string_append_c(bare, *text);
    }
    double range[2] = {};
    if (!number_parse_list(bare->str, 2, -1e30, 1e30, range))
        return false;
    uniform->min = fmin(range[0], range[1]);
    uniform->max = fmax(range[0], range[1]);
    return true;
}

static bool read_uniform(Shader *shader, const GlslDirective *directive, Tokens *tokens)
{
    g_autoptr(GRegex) form =
        g_regex_new("^iUniform +(float|int|bool|color3|vec[234]|ivec[234]) +([A-Za-z_]\\w*) *"
                    "(?:= *([^;{}]+?))? *(?:\\bin *\\{([^}]*)\\})? *(?:\\bstep +[-+.\\w]+)? *;?$",
                    0, 0, nullptr);
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match(form, directive->words, 0, &match))
        return fail("write it as #iUniform float NAME = 1.0 in { 0.0, 5.0 }");
    g_autofree char *type = g_match_info_fetch(match, 1), *name = g_match_info_fetch(match, 2);
    g_autofree char *value = g_match_info_expand_references(match, "\\3", nullptr);
    g_autofree char *range = g_match_info_expand_references(match, "\\4", nullptr);
    if (shader_uniform(shader, name))
        return true; // a file may be included twice
    if (shader->uniforms.count == SHADER_MAX_UNIFORMS)
        return fail("it is past the limit of %d uniforms", SHADER_MAX_UNIFORMS);
    ShaderUniform uniform = { g_intern_string(name), .type = "" };
    if (*range && !read_range(&uniform, range))
        return false;
    array_push(&shader->uniforms, uniform);
    g_autoptr(GString) code = g_string_new("");
    if (*value)
        g_string_printf(code, "uniform %s %s = %s;", type, name, value);
    else
        g_string_printf(code, "uniform %s %s = %s(%s);", type, name, type,
                        number_text(uniform.min).text);
    size_t first = tokens->count;
    tokens_add_line(tokens, code->str, directive->origin);
    for (Token *token = tokens->items + first; token < tokens->items + tokens->count; token++) {
        if (token_is(token, "color3"))
            token->text = token->written = "vec3";
    }
    return true;
}

// No key is ever down, so the keys need only have numbers that differ.
static void declare_keyboard(const Tokens *code, Origin origin, Tokens *tokens)
{
    tokens_add_line(tokens,
                    "bool isKeyDown(int key) { return false; }"
                    "bool isKeyPressed(int key) { return false; }"
                    "bool isKeyReleased(int key) { return false; }"
                    "bool isKeyToggled(int key) { return false; }",
                    origin);
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    array_each (token, code) {
        if (!g_str_has_prefix(token->text, "Key_") || !g_hash_table_add(keys, (void *)token->text))
            continue;
        const char *key = token->text + strlen("Key_");
        g_autofree char *line =
            g_strdup_printf("const int %s = %d;", token->text,
                            strlen(key) == 1 ? *key : 'Z' + (int)g_hash_table_size(keys));
        tokens_add_line(tokens, line, origin);
    }
}

static bool apply(const GlslDirective *directive, Shader *shader, Tokens *tokens)
{
    const char *words = directive->words;
    if (g_str_has_prefix(words, "version"))
        read_version(shader, words + strlen("version"));
    else if (g_str_has_prefix(words, "extension"))
        read_extension(shader, words + strlen("extension"));
    else if (g_str_has_prefix(words, "iChannel"))
        return read_channel(shader, directive, false);
    else if (g_str_has_prefix(words, "iUniform"))
        return read_uniform(shader, directive, tokens);
    else if (g_str_has_prefix(words, "pragma") && strstr(words, "glslify"))
        return fail("run the shader through glslify first");
    else if (*words == 'i' && !g_str_equal(words, "iKeyboard") &&
             !g_str_equal(words, "iFirstPersonControls"))
        return fail("#%s is not supported; flipbook knows #iChannel, #iUniform and #iKeyboard",
                    words);
    return true;
}

bool directives_apply(GlslText *text, Shader *shader)
{
    Tokens tokens = {};
    const GlslDirective *faulty = nullptr, *keyboard = nullptr;
    array_each (directive, &text->directives) {
        if (!faulty && !apply(directive, shader, &tokens))
            faulty = directive;
        keyboard = g_str_equal(directive->words, "iKeyboard") ? directive : keyboard;
    }
    array_each (directive, &text->directives) {
        if (!faulty && g_str_has_prefix(directive->words, "iChannel") &&
            !read_channel(shader, directive, true))
            faulty = directive;
    }
    if (keyboard)
        declare_keyboard(&text->tokens, keyboard->origin, &tokens);
    array_append(&tokens, text->tokens.items, text->tokens.count);
    array_free(&text->tokens);
    text->tokens = tokens;
    return !faulty || fail_within("%s:%d", faulty->origin.path, faulty->origin.line);
}
