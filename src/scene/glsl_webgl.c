#include "scene/glsl_webgl.h"

#include "base/error.h"
#include "scene/glsl_preprocess.h"

typedef struct {
    GHashTable *members; // by a struct's {: statements that zero one whose name is @
    int counters;
    size_t bytes;
} Zeroing;

// Statements that zero the declared thing, which they call by `name`.
static void add_statements(Zeroing *zeroing, const Declaration *declaration, const char *name,
                           GString *code)
{
    const GString *members = g_hash_table_lookup(zeroing->members, declaration->structure);
    if (!members && !glsl_is_number_type(declaration->type))
        return;
    size_t before = code->len;
    g_autoptr(GString) place = g_string_new(name);
    for (int i = 0; i < declaration->dimensions && code->len < GLSL_MAX_BYTES; i++) {
        int n = zeroing->counters++;
        g_string_append_printf(code, "for (int fb_%d = 0; fb_%d < %s.length(); fb_%d++)", n, n,
                               place->str, n);
        g_string_append_printf(place, "[fb_%d]", n);
    }
    g_string_append_c(code, '{');
    if (!members)
        g_string_append_printf(code, "%s = %s(0);", place->str, declaration->type->text);
    for (size_t i = 0; members && i < members->len && code->len < GLSL_MAX_BYTES; i++) {
        if (members->str[i] == '@')
            g_string_append(code, place->str);
        else
            g_string_append_c(code, members->str[i]);
    }
    g_string_append_c(code, '}');
    zeroing->bytes += code->len - before;
}

static void free_string(void *string)
{
    g_string_free(string, true);
}

static void add_member(Zeroing *zeroing, const Declaration *member)
{
    g_autoptr(GString) code = g_string_new("");
    g_autofree char *name = g_strconcat("@.", member->name->written, nullptr);
    add_statements(zeroing, member, name, code);
    if (!g_hash_table_contains(zeroing->members, member->owner))
        g_hash_table_insert(zeroing->members, (void *)member->owner, g_string_new(""));
    g_string_append(g_hash_table_lookup(zeroing->members, member->owner), code->str);
}

static bool starts_unset(const Declaration *declaration)
{
    if (declaration->kind == DECLARED_PARAMETER)
        return declaration->storage == STORAGE_OUT && declaration->end;
    bool is_output = declaration->kind == DECLARED_GLOBAL && declaration->storage == STORAGE_OUT;
    return declaration->kind <= DECLARED_COUNTER && declaration->end && !declaration->initializer &&
           (declaration->storage == STORAGE_PLAIN || is_output);
}

bool glsl_zero_variables(const Declarations *declarations, GString *start)
{
    g_autoptr(GHashTable) members = g_hash_table_new_full(nullptr, nullptr, nullptr, free_string);
    Zeroing zeroing = { .members = members };
    g_autoptr(GString) code = g_string_new(""); // for the end of the statement in hand
    array_each (declaration, declarations) {
        const char *name = declaration->name->written;
        if (declaration->kind == DECLARED_MEMBER) {
            add_member(&zeroing, declaration);
        } else if (starts_unset(declaration)) {
            if (declaration->kind != DECLARED_PARAMETER && declaration->dimensions == 0 &&
                glsl_is_number_type(declaration->type)) {
                g_autofree char *zero = g_strdup_printf(" = %s(0)", declaration->type->text);
                token_append(declaration->name, zero);
            } else if (declaration->kind != DECLARED_COUNTER) {
                add_statements(&zeroing, declaration, name,
                               declaration->kind == DECLARED_GLOBAL ? start : code);
            }
        }
        if (zeroing.bytes > GLSL_MAX_BYTES)
            return fail("zeroing its structs takes it past the limit of %d MiB",
                        GLSL_MAX_BYTES >> 20);
        if (code->len > 0 &&
            (declaration == array_last(declarations) || declaration[1].end != declaration->end)) {
            token_append(declaration->end, code->str);
            g_string_truncate(code, 0);
        }
    }
    return true;
}

void glsl_free_desktop_words(Tokens *tokens, const Declarations *declarations)
{
    static const char WORDS[] = " active centroid common filter flat layout noperspective packed"
                                " partition smooth uint noise1 noise2 noise3 noise4 ";
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    array_each (declaration, declarations) {
        if (token_is_among(declaration->name, WORDS))
            g_hash_table_add(taken, (void *)declaration->name->text);
    }
    array_each (token, tokens) {
        if (g_hash_table_contains(taken, token->text))
            token_append(token, "_");
    }
}

void glsl_name_parameters(const Declarations *declarations)
{
    array_each (declaration, declarations) {
        if (declaration->kind != DECLARED_UNNAMED_PARAMETER)
            continue;
        g_autofree char *name =
            g_strdup_printf(" fb_unnamed_%td", declaration - declarations->items);
        token_append(declaration->after - 1, name);
    }
}

void glsl_make_pow_absolute(Tokens *tokens)
{
    array_each (token, tokens) {
        if (!token_is(token, "pow") || !token_is(token + 1, "("))
            continue;
        Token *comma = token_end_of_expression(token + 2);
        if (token_is(comma, ",")) {
            token[1].written = "(abs(";
            comma->written = "),";
        }
    }
}

void glsl_guard_smoothstep(Tokens *tokens, const Declarations *declarations)
{
    array_each (token, tokens) {
        if (token_is(token, "smoothstep") && token_is(token + 1, "("))
            token->written = "fb_smoothstep";
    }
    // A constant can call only what is built in.
    array_each (declaration, declarations) {
        bool is_constant = declaration->storage != STORAGE_PLAIN && declaration->initializer;
        for (Token *token = declaration->initializer; is_constant && token < declaration->after;
             token++)
            token->written = token_is(token, "smoothstep") ? token->text : token->written;
    }
}
