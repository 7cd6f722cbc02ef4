// In GLSL only a declaration has a type followed by a name, so no more of the grammar is needed.
#include "scene/glsl_parse.h"

typedef struct {
    Token *bracket;
    bool holds_members;
} Scope;

typedef struct {
    Declarations *declarations;
    ARRAY(Scope) scopes;
    GHashTable *structs; // the { of each, by its name
} Parser;

bool glsl_is_number_type(const Token *token)
{
    return token_is_among(token, " float int uint bool vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3"
                                 " uvec4 bvec2 bvec3 bvec4 mat2 mat3 mat4 mat2x2 mat2x3 mat2x4"
                                 " mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 ");
}

static bool is_type(const Parser *parser, const Token *token)
{
    return glsl_is_number_type(token) || g_hash_table_contains(parser->structs, token->text) ||
           token_is_among(token, " void sampler2D sampler3D samplerCube ");
}

static Token *skip_dimensions(Token *token, int *dimensions)
{
    for (; token_is(token, "[") && token->span > 0; token += token->span + 1)
        (*dimensions)++;
    return token;
}

static Token *skip_qualifiers(Token *token, Storage *storage)
{
    for (;; token++) {
        if (token_is(token, "layout") && token_is(token + 1, "("))
            token += 1 + token[1].span;
        else if (token_is(token, "uniform"))
            *storage = STORAGE_UNIFORM;
        else if (token_is_among(token, " in varying "))
            *storage = STORAGE_IN;
        else if (token_is(token, "out"))
            *storage = STORAGE_OUT;
        else if (token_is_among(token, " const inout "))
            *storage = STORAGE_OTHER;
        else if (!token_is_among(token, " highp mediump lowp flat smooth noperspective centroid"
                                        " invariant precise ") ||
                 !token_is_name(token + 1))
            return token;
    }
}

static DeclarationKind kind_here(const Parser *parser)
{
    if (parser->scopes.count == 0)
        return DECLARED_GLOBAL;
    const Scope *scope = array_last(&parser->scopes);
    if (token_is(scope->bracket, "{"))
        return scope->holds_members ? DECLARED_MEMBER : DECLARED_LOCAL;
    return parser->scopes.count == 1 ? DECLARED_PARAMETER : DECLARED_COUNTER;
}

// Reads the names that follow a type, and returns the token to go on from.
static Token *read_names(Parser *parser, Declaration shared, Token *token)
{
    token = skip_dimensions(token, &shared.dimensions);
    shared.kind = kind_here(parser);
    Token *bracket = parser->scopes.count > 0 ? array_last(&parser->scopes)->bracket : nullptr;
    shared.owner = shared.kind == DECLARED_MEMBER ? bracket : nullptr;
    size_t first = parser->declarations->count;
    if (shared.kind == DECLARED_PARAMETER && token_is_among(token, " , ) ") &&
        !token_is(shared.type, "void"))
        array_push(parser->declarations,
                   (Declaration){ DECLARED_UNNAMED_PARAMETER, .first = shared.first,
                                  .type = shared.type, .name = token, .after = token });
    for (; token_is_name(token); token++) {
        Declaration declaration = shared;
        declaration.name = token;
        token = skip_dimensions(token + 1, &declaration.dimensions);
        if (token_is(token, "="))
            token = token_end_of_expression(declaration.initializer = token + 1);
        else if (token_is(token, "("))
            declaration.kind = DECLARED_FUNCTION;
        declaration.after = token;
        array_push(parser->declarations, declaration);
        if (!token_is(token, ",") || shared.kind == DECLARED_PARAMETER)
            break;
    }
    bool is_parameter = bracket && shared.kind == DECLARED_PARAMETER;
    Token *end = is_parameter ? bracket + bracket->span + 1 : token;
    for (size_t i = first; i < parser->declarations->count; i++)
        parser->declarations->items[i].end =
            token_is(end, is_parameter ? "{" : ";") ? end : nullptr;
    return token;
}

static Token *open_struct(Parser *parser, Token *keyword)
{
    Token *name = keyword + 1, *bracket = name + token_is_name(name);
    if (!token_is(bracket, "{"))
        return name;
    if (name != bracket) {
        g_hash_table_insert(parser->structs, (void *)name->text, bracket);
        array_push(parser->declarations,
                   (Declaration){ DECLARED_STRUCT, .first = keyword, .type = keyword, .name = name,
                                  .after = bracket });
    }
    array_push(&parser->scopes, (Scope){ bracket, true });
    return bracket + 1;
}

// Variables may follow a struct's definition.
static Token *close_scope(Parser *parser, Token *token)
{
    Scope scope = parser->scopes.items[--parser->scopes.count];
    if (!scope.holds_members)
        return token + 1;
    Token *keyword = scope.bracket - (token_is(scope.bracket - 1, "struct") ? 1 : 2);
    bool is_plain =
        token_is(keyword, "struct") && !token_is_among(keyword - 1, " uniform const in out ");
    return read_names(parser,
                      (Declaration){ .storage = is_plain ? STORAGE_PLAIN : STORAGE_OTHER,
                                     .first = keyword,
                                     .type = token,
                                     .structure = scope.bracket },
                      token + 1);
}

static Token *read_next(Parser *parser, Token *first)
{
    if (parser->scopes.count > 0) {
        const Token *bracket = array_last(&parser->scopes)->bracket;
        if (first >= bracket + bracket->span)
            return close_scope(parser, first);
    }
    if (first->span > 0) {
        // Outside functions, a name before a { is that of an interface block.
        bool is_block =
            parser->scopes.count == 0 && token_is_name(first - 1) && *first->text == '{';
        array_push(&parser->scopes, (Scope){ first, is_block });
        return first + 1;
    }
    Storage storage = STORAGE_PLAIN;
    Token *type = skip_qualifiers(first, &storage);
    if (token_is(type, "struct"))
        return open_struct(parser, type);
    if (!is_type(parser, type))
        return MAX(type, first + 1);
    return read_names(
        parser,
        (Declaration){ .storage = storage,
                       .first = first,
                       .type = type,
                       .structure = g_hash_table_lookup(parser->structs, type->text) },
        type + 1);
}

void glsl_parse(Tokens *tokens, Declarations *declarations)
{
    g_autoptr(GHashTable) structs = g_hash_table_new(g_str_hash, g_str_equal);
    Parser parser = { declarations, .structs = structs };
    tokens_finish(tokens);
    Token *token = tokens->items, *end = token + tokens->count;
    while (token < end && !*token->text)
        token++;
    while (token < end && *token->text)
        token = read_next(&parser, token);
    array_free(&parser.scopes);
}

void declaration_replace(const Declaration *declaration, const char *statement)
{
    tokens_blank(token_is(declaration->name - 1, ",") ? declaration->name : declaration->first,
                 declaration->after + 1);
    declaration->name->written = g_intern_string(statement);
}
