#include "scene/glsl_scan.h"

typedef struct {
    const char *text; // interned
    size_t start, end;
    bool in_directive;
} Token;

typedef ARRAY(Token) Tokens;

enum { LOOKAHEAD = 8 }; // empty tokens after the last, so that no pattern need check for the end

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static Tokens tokenize(const char *code)
{
    Tokens tokens = { 0 };
    bool in_directive = false;
    size_t at = 0;
    while (code[at]) {
        if (g_ascii_isspace(code[at])) {
            in_directive = in_directive && (code[at] != '\n' || code[at - 1] == '\\');
            at++;
            continue;
        }
        size_t start = at++;
        while (is_word_character(code[start]) && is_word_character(code[at]))
            at++;
        in_directive |= code[start] == '#';
        g_autofree char *text = g_strndup(code + start, at - start);
        array_push(&tokens, (Token){ g_intern_string(text), start, at, in_directive });
    }
    for (int i = 0; i < LOOKAHEAD; i++)
        array_push(&tokens, (Token){ "", at, at, false });
    tokens.count -= LOOKAHEAD;
    return tokens;
}

static bool is(const Token *token, const char *text)
{
    return g_str_equal(token->text, text);
}

static bool is_name(const Token *token)
{
    return g_ascii_isalpha(*token->text) || *token->text == '_';
}

static bool is_number_type(const Token *token)
{
    static const char *const TYPES[] = {
        "float", "int",   "uint",  "bool",  "vec2",  "vec3",  "vec4", "ivec2", "ivec3", "ivec4",
        "uvec2", "uvec3", "uvec4", "bvec2", "bvec3", "bvec4", "mat2", "mat3",  "mat4",  NULL,
    };
    return g_strv_contains(TYPES, token->text);
}

static bool is_type(const Token *token)
{
    return is_number_type(token) || is(token, "void") || g_str_has_prefix(token->text, "sampler");
}

static const Token *skip_precision(const Token *token)
{
    return token + (is(token, "highp") || is(token, "mediump") || is(token, "lowp"));
}

// To the comma or semicolon that ends a declarator.
static const Token *skip_declarator(const Token *token)
{
    for (int depth = 0; *token->text && !is(token, ";") && (depth > 0 || !is(token, ",")); token++)
        depth += is(token, "(") - is(token, ")");
    return token;
}

// Returns the last token that it read.
static const Token *read_uniforms(GlslScan *scan, const char *code, const Token *keyword)
{
    const Token *type = skip_precision(keyword + 1), *end = type;
    for (const Token *name = type + 1; is_name(type) && is_name(name); name = end + 1) {
        end = skip_declarator(name);
        GlslUniform uniform = { name->text, type->text, .is_array = is(name + 1, "[") };
        if (is(name + 1, "=")) {
            g_autofree char *value = g_strndup(code + name[1].end, end->start - name[1].end);
            uniform.initializer = g_intern_string(g_strstrip(value));
        }
        array_push(&scan->uniforms, uniform);
        g_hash_table_add(scan->global, (void *)name->text);
        if (!is(end, ","))
            break;
    }
    return end;
}

static void read_output(GlslScan *scan, char *code, const Token *first, const Token *out)
{
    const Token *type = skip_precision(out + 1);
    if (!is(type, "vec4") || !is_name(type + 1) || (scan->output && scan->output != type[1].text))
        return;
    scan->output = type[1].text;
    const Token *from = out;
    if (out - first >= 6 && is(out - 6, "layout")) // layout ( location = 0 )
        from = out - 6;
    for (size_t i = from->start; i < out->end; i++)
        code[i] = code[i] == '\n' ? '\n' : ' ';
}

typedef struct {
    GString *result;
    size_t copied;
    GString *zeroing; // statements for the start of the function whose parameters we are among
} Rewrite;

static void note_out_parameter(Rewrite *rewrite, const Token *out)
{
    const Token *type = skip_precision(out + 1);
    if (is_number_type(type) && is_name(type + 1) && !is(type + 2, "["))
        g_string_append_printf(rewrite->zeroing, "%s = %s(0);", type[1].text, type->text);
}

static void end_parameters(Rewrite *rewrite, const char *code, const Token *token)
{
    if (is(token, "{")) {
        g_string_append_len(rewrite->result, code + rewrite->copied,
                            (gssize)(token->end - rewrite->copied));
        g_string_append(rewrite->result, rewrite->zeroing->str);
        rewrite->copied = token->end;
    }
    g_string_truncate(rewrite->zeroing, 0);
}

static void note_name(GlslScan *scan, const Token *token, bool at_top)
{
    g_hash_table_add(scan->used, (void *)token->text);
    bool defines = token->in_directive && is(token, "define");
    bool continues_list =
        is(token, ",") && (is(token + 2, "=") || is(token + 2, ";") || is(token + 2, ","));
    if (!is_name(token + 1) || (!defines && !is_type(token) && !continues_list))
        return;
    g_hash_table_add(scan->named, (void *)token[1].text);
    if (at_top || defines)
        g_hash_table_add(scan->global, (void *)token[1].text);
}

void glsl_scan(GlslScan *scan, GString *code)
{
    *scan = (GlslScan){ .used = g_hash_table_new(g_str_hash, g_str_equal),
                        .named = g_hash_table_new(g_str_hash, g_str_equal),
                        .global = g_hash_table_new(g_str_hash, g_str_equal) };
    Tokens tokens = tokenize(code->str);
    g_autoptr(GString) result = g_string_new(""), zeroing = g_string_new("");
    Rewrite rewrite = { result, 0, zeroing };
    const Token *declared_to = tokens.items;
    int braces = 0, parentheses = 0;
    array_each (token, &tokens) {
        if (is_name(token) || (is(token, ",") && parentheses == 0 && !token->in_directive))
            note_name(scan, token, braces == 0 && parentheses == 0);
        if (token->in_directive)
            continue;
        if (braces == 0 && is(token, "uniform") && token >= declared_to)
            declared_to = read_uniforms(scan, code->str, token);
        else if (braces == 0 && is(token, "out") && parentheses == 0)
            read_output(scan, code->str, tokens.items, token);
        else if (braces == 0 && is(token, "out"))
            note_out_parameter(&rewrite, token);
        else if (is(token, "{") || is(token, ";"))
            end_parameters(&rewrite, code->str, token);
        // Branches of an #if can leave these unbalanced.
        braces = MAX(braces + is(token, "{") - is(token, "}"), 0);
        parentheses = is(token, "{") ? 0 : MAX(parentheses + is(token, "(") - is(token, ")"), 0);
    }
    g_string_append(result, code->str + rewrite.copied);
    g_string_assign(code, result->str);
    array_free(&tokens);
}

void glsl_scan_free(GlslScan *scan)
{
    g_hash_table_destroy(scan->used);
    g_hash_table_destroy(scan->named);
    g_hash_table_destroy(scan->global);
    array_free(&scan->uniforms);
}
