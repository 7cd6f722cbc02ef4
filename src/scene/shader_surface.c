#include "scene/shader_surface.h"

#include "base/error.h"
#include "canvas/draw_list.h"
#include "scene/shader_uniforms.h"

int uniform_components(const ShaderUniform *uniform)
{
    const Token type = { .text = uniform->type };
    if (token_is(&type, "sampler2D"))
        return uniform->is_array ? -1 : 0;
    if (uniform->length == 0 || !glsl_is_number_type(&type) || strstr(type.text, "mat"))
        return -1;
    return strstr(type.text, "vec") ? g_ascii_digit_value(type.text[strlen(type.text) - 1]) : 1;
}

static void write_value(GString *code, const ShaderUniform *uniform)
{
    if (uniform->initializer)
        g_string_append_printf(
            code, "fb_uniforms[%d].x == 0.0 ? %s(%s) : ", uniform->slot + uniform->length,
            uniform->is_array ? "" : uniform->type, uniform->initializer);
    if (uniform->is_array)
        g_string_append_printf(code, "%s[](", uniform->type);
    for (int i = 0; i < uniform->length; i++)
        g_string_append_printf(code, "%s%s(fb_uniforms[%d])", i ? ", " : "", uniform->type,
                               uniform->slot + i);
    g_string_append(code, uniform->is_array ? ");" : ";");
}

// A number becomes a variable. A sampler loses its declaration.
static bool give_slots(Shader *shader)
{
    int values = 1, textures = 0;
    array_each (uniform, &shader->uniforms) {
        int components = uniform_components(uniform);
        g_autoptr(GString) code = g_string_new("");
        uniform->slot = components < 0 || !uniform->is_read ? -1 : components ? values : textures++;
        if (uniform->slot >= 0 && components > 0) {
            values += uniform->length + (uniform->initializer != nullptr);
            g_string_printf(code, "%s %s%s = ", uniform->type, uniform->name,
                            uniform->is_array ? "[]" : "");
            write_value(code, uniform);
        } else if (components < 0 && uniform->is_read && !uniform->initializer) {
            return fail(
                "a scene cannot give the uniform %s: it can give numbers, vectors, arrays of "
                "those with a plain number for their size, and 2D textures",
                uniform->name);
        }
        uniform->on_surface = g_intern_string(code->str);
        if (values > SURFACE_MAX_UNIFORMS || textures > SURFACE_MAX_TEXTURES)
            return fail("it is past the limit of %d vectors or %d textures in its uniforms",
                        SURFACE_MAX_UNIFORMS - 1, SURFACE_MAX_TEXTURES);
    }
    return true;
}

static bool redirect_calls(const Shader *shader, Tokens *tokens)
{
    array_each (token, tokens) {
        if (!token_is_name(token) || !token_is(token + 1, "(") ||
            g_hash_table_contains(shader->declared, token->text))
            continue;
        if (token_is_among(token, " texture texture2D textureLod texture2DLod texture2DLodEXT"
                                  " textureGrad texelFetch dFdx dFdy fwidth ")) {
            g_autofree char *name = g_strconcat("fb_user_", token->text, nullptr);
            token->written = g_intern_string(name);
        } else if (g_str_has_prefix(token->text, "texelFetch") ||
                   (g_str_has_prefix(token->text, "texture") && !token_is(token, "textureSize"))) {
            return fail("line %d: here a shader can call texture, textureLod, textureGrad and "
                        "texelFetch, but not %s",
                        token->origin.line, token->text);
        }
    }
    return true;
}

// The last token in which a name that is not global may be meant.
static const Token *end_of_scope(const Declaration *declaration)
{
    const Token *token = declaration->name;
    if (declaration->kind == DECLARED_PARAMETER && declaration->end)
        return declaration->end + declaration->end->span;
    bool is_local = declaration->kind == DECLARED_LOCAL || declaration->kind == DECLARED_COUNTER;
    while (is_local && *token->text && !token_is(token, "}"))
        token += token->span + 1;
    return token;
}

static void redirect_sampler(const ShaderUniform *sampler, Tokens *tokens,
                             const Declarations *declarations)
{
    g_autofree char *text = g_strdup_printf("fb_textures[%d]", sampler->slot);
    const Declaration *next = declarations->items, *end = next + declarations->count;
    const Token *hidden_to = tokens->items;
    array_each (token, tokens) {
        for (; next < end && next->name <= token; next++) {
            if (next->name->text == sampler->name && token > hidden_to)
                hidden_to = end_of_scope(next);
        }
        if (token->text == sampler->name && token > hidden_to && !token_is(token - 1, "."))
            token->written = g_intern_string(text);
    }
}

// The varyings and gl_FragCoord are not known until the surface is called, so globals are set
// again.
static void set_again(const Declaration *global, GString *start)
{
    const char *name = global->name->text;
    if (global->storage == STORAGE_IN && standard_varying(name))
        g_string_append_printf(start, "%s = %s(%s);", name, global->type->text,
                               standard_varying(name));
    else if (global->storage == STORAGE_PLAIN && global->initializer && !global->dimensions)
        g_string_append_printf(start, "%s;", tokens_text(global->name, global->after));
}

bool surface_adapt(Shader *shader, Tokens *tokens, const Declarations *declarations, GString *start)
{
    if (!redirect_calls(shader, tokens) || !give_slots(shader))
        return false;
    array_each (uniform, &shader->uniforms) {
        if (uniform->slot >= 0 && uniform_components(uniform) == 0)
            redirect_sampler(uniform, tokens, declarations);
    }
    array_each (global, declarations) {
        if (global->kind != DECLARED_GLOBAL || !global->end)
            continue;
        set_again(global, start);
        if (global->storage != STORAGE_UNIFORM)
            continue;
        const ShaderUniform *uniform = shader_uniform(shader, global->name->text);
        g_autofree char *unchanged =
            g_strdup_printf("%s %s;", uniform->type, tokens_text(global->name, global->after));
        declaration_replace(
            global, uniform->slot < 0 && uniform->initializer ? unchanged : uniform->on_surface);
    }
    return true;
}
