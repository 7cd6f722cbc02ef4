#include "scene/shader_load.h"

#include "base/error.h"
#include "base/hash.h"
#include "scene/glsl_webgl.h"
#include "scene/shader_directives.h"
#include "scene/shader_surface.h"
#include "scene/shader_uniforms.h"

// Whether this is a call that names a mipmap level, a bias or gradients.
static bool picks_mipmap(Token *name)
{
    if (!g_str_has_prefix(name->text, "tex") || !token_is(name + 1, "("))
        return false;
    Token *end = name + 1, *last = nullptr;
    int arguments = 0;
    do {
        last = end + 1;
        end = token_end_of_expression(last);
    } while (++arguments < 3 && token_is(end, ","));
    bool is_lookup = g_str_has_prefix(name->text, "texture") || token_is(name, "texelFetch");
    bool is_first_level = end == last + 1 && token_is_among(last, " 0 0. 0.0 ");
    return is_lookup && arguments == 3 && !is_first_level && !token_is(name, "textureOffset");
}

static unsigned count_uses(const Shader *shader, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(shader->used, name));
}

static void note_use(Shader *shader, const char *name)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    g_hash_table_insert(shader->used, (void *)name, GUINT_TO_POINTER(count_uses(shader, name) + 1));
}

// An index that is not a plain number may be any.
static void note_channel_sizes(Shader *shader, const Token *name)
{
    int only =
        name[1].span == 2 && strlen(name[2].text) == 1 ? g_ascii_digit_value(*name[2].text) : -1;
    for (int channel = 0; channel < MAX_CHANNELS; channel++) {
        if (only < 0 || only == channel)
            note_use(shader, sampler_size_uniform(channel_sampler(channel)));
    }
}

static void survey_tokens(Shader *shader, Tokens *tokens)
{
    array_each (token, tokens) {
        shader->hash = hash_text(shader->hash, token->text);
        if (!token_is_name(token))
            continue;
        note_use(shader, token->text);
        if (token_is(token, "iChannelResolution"))
            note_channel_sizes(shader, token);
        shader->picks_mipmaps |= picks_mipmap(token);
        // What it has discarded cannot report at the end.
        if (token_is(token, "discard") && token_is(token + 1, ";")) {
            token->written = "{ fb_check_loops(); discard";
            token[1].written = "; }";
        }
    }
}

// A varying that we know becomes a variable. Another becomes a uniform, so that the compiler says
// whether it is read.
static void replace_varying(const Declaration *varying)
{
    const char *type = varying->type->text, *name = varying->name->text;
    const char *value = varying->dimensions ? nullptr : standard_varying(name);
    g_autofree char *text =
        value ? g_strdup_printf("%s %s = %s(%s);", type, name, type, value)
              : g_strdup_printf("uniform %s %s;", type, tokens_text(varying->name, varying->after));
    declaration_replace(varying, text);
}

static void add_uniform(Shader *shader, const Declaration *declaration, const GlslText *text)
{
    const Token *name = declaration->name;
    if (!shader_uniform(shader, name->text))
        array_push(&shader->uniforms, (ShaderUniform){ .name = name->text });
    ShaderUniform *uniform = shader_uniform(shader, name->text); // #iUniform gave it a range
    g_autofree char *place = g_strdup_printf("%s:%d", name->origin.path, name->origin.line);
    uniform->type = declaration->type->text;
    uniform->comment = g_intern_string(g_hash_table_lookup(text->comments, place));
    uniform->is_array = declaration->dimensions > 0;
    const Token *bracket = token_is(name + 1, "[") ? name + 1 : declaration->type + 1;
    bool has_number = declaration->dimensions == 1 && bracket->span == 2;
    uniform->length =
        has_number ? (int)MIN(g_ascii_strtoull(bracket[1].text, nullptr, 0), SHADER_MAX_UNIFORMS)
                   : !uniform->is_array;
    uniform->is_read = count_uses(shader, name->text) > 1;
    if (declaration->initializer)
        uniform->initializer = tokens_text(declaration->initializer, declaration->after);
}

static void add_implicit_uniform(Shader *shader, const char *type, const char *name, bool is_array)
{
    if (type && shader_uses(shader, name) && !g_hash_table_contains(shader->declared, name))
        array_push(&shader->uniforms,
                   (ShaderUniform){ g_intern_string(name), type, .is_array = is_array,
                                    .length = is_array ? MAX_CHANNELS : 1, .is_implicit = true,
                                    .is_read = true });
}

static void add_implicit_uniforms(Shader *shader)
{
    for (const StandardUniform *uniform = STANDARD_UNIFORMS; uniform->name; uniform++)
        add_implicit_uniform(shader, uniform->type, uniform->name,
                             uniform->value == VALUE_INPUT_TIMES ||
                                 uniform->value == VALUE_INPUT_SIZES);
    for (int channel = 0; channel < MAX_CHANNELS; channel++)
        add_implicit_uniform(shader, "sampler2D", channel_sampler(channel), false);
}

// Where `main` leaves its colour: its first `out` variable, all of which become plain ones.
static const char *read_globals(Shader *shader, const Declarations *declarations,
                                const GlslText *text)
{
    const char *color = nullptr;
    array_each (declaration, declarations) {
        const char *name = declaration->name->text;
        if (declaration->kind == DECLARED_FUNCTION || declaration->kind == DECLARED_GLOBAL)
            g_hash_table_add(shader->declared, (void *)name);
        if (declaration->kind != DECLARED_GLOBAL || !declaration->end)
            continue;
        if (declaration->storage == STORAGE_UNIFORM &&
            shader->uniforms.count <= SHADER_MAX_UNIFORMS)
            add_uniform(shader, declaration, text);
        if (declaration->storage == STORAGE_IN)
            replace_varying(declaration);
        if (declaration->storage != STORAGE_OUT)
            continue;
        const Token *layout = declaration->first; // layout ( location = 0 )
        if (!color || (token_is(layout, "layout") && token_is(layout + 4, "0"))) {
            bool has_alpha = !token_is(declaration->type, "vec3");
            g_autofree char *value = g_strdup_printf(has_alpha ? "%s" : "vec4(%s, 1)", name);
            color = g_intern_string(value);
        }
        tokens_blank(declaration->first, declaration->type);
    }
    return color ? color : "gl_FragColor";
}

static bool defines(const Declarations *declarations, const char *function)
{
    array_each (declaration, declarations) {
        if (declaration->kind == DECLARED_FUNCTION && token_is(declaration->name, function))
            return true;
    }
    return false;
}

// The statement that runs the shader, or nullptr.
static const char *find_entry(const Shader *shader, const Declarations *declarations)
{
    if (shader->role == SHADER_CUBE && defines(declarations, "mainCubemap"))
        return "mainCubemap(gl_FragColor, gl_FragCoord.xy, vec3(0), fb_direction())";
    if (shader->role == SHADER_CUBE)
        fail("%s has no mainCubemap function", shader->path);
    else if (shader->has_main)
        return "fb_main()";
    else if (defines(declarations, "mainImage"))
        return "mainImage(gl_FragColor, fb_image_coord())";
    else if (defines(declarations, "fb_macro_image"))
        return "fb_macro_image(gl_FragColor, fb_image_coord())";
    else if (defines(declarations, "mainSound"))
        fail("%s has only a mainSound function, and flipbook renders no sound", shader->path);
    else if (defines(declarations, "mainCubemap"))
        fail("%s has only a mainCubemap function; render the Shadertoy file that it is part of",
             shader->path);
    else
        fail("%s has neither a mainImage nor a main function", shader->path);
    return nullptr;
}

// Some shaders make mainImage a macro. This follows each one, and stays if it has no function.
static const char MACRO_ENTRY[] =
    "#ifdef mainImage\n"
    "void fb_macro_image(out vec4 fb_out, vec2 fb_in) { mainImage(fb_out, fb_in); }\n"
    "#endif";

static void drop_needless_macro_entry(Tokens *tokens)
{
    bool has_function = false;
    for (size_t i = 1; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        has_function |= token_is(token - 1, "void") && token_is_among(token, " mainImage main ");
        if (has_function && token_is(token, "fb_macro_image"))
            tokens->count = i - 1;
    }
}

// The compiler would notice only further on, perhaps in the text that we add.
static bool check_braces(const Tokens *tokens)
{
    const Token *outermost = nullptr;
    int depth = 0;
    array_each (token, tokens) {
        if (token_is(token, "{") && depth++ == 0)
            outermost = token;
        depth -= token_is(token, "}");
    }
    return depth <= 0 || !outermost ||
           fail("%s:%d: the block that opens here, or one within it, lacks its }",
                outermost->origin.path, outermost->origin.line);
}

static bool translate(Shader *shader, GlslText *text, Declarations *declarations)
{
    drop_needless_macro_entry(&text->tokens);
    if (!check_braces(&text->tokens))
        return false;
    glsl_parse(&text->tokens, declarations);
    survey_tokens(shader, &text->tokens);
    shader->has_loops = shader_uses(shader, "for") || shader_uses(shader, "while");
    shader->has_main = defines(declarations, "main");
    const char *entry = find_entry(shader, declarations);
    if (!entry)
        return false;
    glsl_free_desktop_words(&text->tokens, declarations);
    glsl_name_parameters(declarations);
    const char *color = read_globals(shader, declarations, text);
    if (shader->uniforms.count > SHADER_MAX_UNIFORMS)
        return fail("%s has more than the limit of %d uniforms", shader->path, SHADER_MAX_UNIFORMS);
    add_implicit_uniforms(shader);
    if (!g_hash_table_contains(shader->declared, "pow"))
        glsl_make_pow_absolute(&text->tokens);
    if (!g_hash_table_contains(shader->declared, "smoothstep"))
        glsl_guard_smoothstep(&text->tokens, declarations);
    g_autoptr(GString) start = g_string_new("");
    if (!glsl_zero_variables(declarations, start) ||
        (shader->role == SHADER_SURFACE &&
         !surface_adapt(shader, &text->tokens, declarations, start)))
        return fail_within("%s", shader->path);

    tokens_write(&text->tokens, shader->code, &shader->origins);
    g_string_append_printf(shader->code, "#line 1\n#define FB_RUN %s %s\n#define FB_COLOR %s\n",
                           start->str, entry, shader->has_main ? color : "gl_FragColor");
    return true;
}

Shader *shader_load(InputFiles *files, const GlslSource *sources, const char *macro,
                    ShaderRole role)
{
    Shader *shader = g_new0(Shader, 1);
    g_autoptr(GArray) all = g_array_new(true, true, sizeof(GlslSource));
    for (const GlslSource *source = sources; source->path; source++) {
        shader->path = g_intern_string(source->path);
        g_array_append_vals(all, source, 1);
    }
    g_array_append_vals(all, &(GlslSource){ shader->path, MACRO_ENTRY }, 1);
    shader->role = role;
    shader->version = 330;
    shader->extensions = g_string_new("");
    shader->code = g_string_new("");
    shader->used = g_hash_table_new(g_str_hash, g_str_equal);
    shader->declared = g_hash_table_new(g_str_hash, g_str_equal);
    GlslText text;
    Declarations declarations = {};
    bool ok = glsl_text_read(&text, files, (GlslSource *)all->data, macro) &&
              directives_apply(&text, shader) && translate(shader, &text, &declarations);
    array_free(&declarations);
    glsl_text_free(&text);
    if (!ok)
        g_clear_pointer(&shader, shader_free);
    return shader;
}
