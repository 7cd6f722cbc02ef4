#include "scene/shader.h"

#include "base/embedded.h"
#include "base/error.h"

// What Shadertoy and glslViewer provide, and our own two. Shadertoy's need no declaration.
static const struct {
    const char *name, *declaration;
} STANDARD[] = {
    { "iResolution", "uniform vec3 iResolution;" },
    { "iTime", "uniform float iTime;" },
    { "iGlobalTime", "uniform float iGlobalTime;" },
    { "iTimeDelta", "uniform float iTimeDelta;" },
    { "iFrameRate", "uniform float iFrameRate;" },
    { "iFrame", "uniform int iFrame;" },
    { "iMouse", "uniform vec4 iMouse;" },
    { "iDate", "uniform vec4 iDate;" },
    { "iSampleRate", "uniform float iSampleRate;" },
    { "iChannelTime", "uniform float iChannelTime[4];" },
    { "iChannelResolution", "uniform vec3 iChannelResolution[4];" },
    { "iChannel0", "uniform sampler2D iChannel0;" },
    { "iChannel1", "uniform sampler2D iChannel1;" },
    { "iChannel2", "uniform sampler2D iChannel2;" },
    { "iChannel3", "uniform sampler2D iChannel3;" },
    { "iSeed", "uniform float iSeed;" },
    { "iPhase", "uniform float iPhase;" },
    { "HW_PERFORMANCE", "#define HW_PERFORMANCE 1" },
    { "texture2DLodEXT", "#define texture2DLodEXT textureLod" },
    { "texture2DGradEXT", "#define texture2DGradEXT textureGrad" },
    { "u_resolution", NULL },
    { "u_time", NULL },
    { "u_delta", NULL },
    { "u_frame", NULL },
    { "u_mouse", NULL },
    { "u_date", NULL },
    { "u_seed", NULL },
    { "u_phase", NULL },
};

// Free for a shader's own use in WebGL 1 or 2, but keywords or functions in desktop GLSL.
static const char *const DESKTOP_WORDS[] = {
    "active",    "centroid", "common", "filter", "flat",   "layout", "noperspective", "packed",
    "partition", "smooth",   "uint",   "noise1", "noise2", "noise3", "noise4",
};

static bool uses(const Shader *shader, const char *name)
{
    return g_hash_table_contains(shader->scan.used, name);
}

static bool declares(const Shader *shader, const char *name)
{
    return g_hash_table_contains(shader->scan.global, name);
}

bool shader_is_standard_uniform(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(STANDARD); i++) {
        if (g_str_equal(STANDARD[i].name, name))
            return true;
    }
    return g_str_has_prefix(name, "fb_");
}

static void add_preamble(GString *source, const Shader *shader)
{
    const GlslText *text = &shader->text;
    int version = text->is_es ? (text->version > 300 ? 450 : 330) : CLAMP(text->version, 330, 450);
    g_string_append_printf(source, "#version %d core\n%s", version, text->extensions->str);
    g_string_append(source, "#extension GL_ARB_shading_language_packing : enable\n");
    g_string_append(source, embedded_text("shaders/user_before.glsl"));
    for (size_t i = 0; i < G_N_ELEMENTS(STANDARD); i++) {
        if (STANDARD[i].declaration && uses(shader, STANDARD[i].name) &&
            !declares(shader, STANDARD[i].name))
            g_string_append_printf(source, "%s\n", STANDARD[i].declaration);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(DESKTOP_WORDS); i++) {
        if (g_hash_table_contains(shader->scan.named, DESKTOP_WORDS[i]))
            g_string_append_printf(source, "#define %s %s_\n", DESKTOP_WORDS[i], DESKTOP_WORDS[i]);
    }
}

static bool wrap(Shader *shader)
{
    bool has_main = declares(shader, "main");
    if (!has_main && !uses(shader, "mainImage")) {
        const char *other = uses(shader, "mainSound")     ? "mainSound"
                            : uses(shader, "mainCubemap") ? "mainCubemap"
                                                          : NULL;
        return other ? fail("%s has %s, but only Shadertoy's Image pass can be rendered",
                            shader->path, other)
                     : fail("%s has neither a mainImage nor a main function", shader->path);
    }
    shader->has_loops = uses(shader, "for") || uses(shader, "while");
    GString *source = g_string_new("");
    add_preamble(source, shader);
    shader->first_line = 1;
    for (const char *at = source->str; *at; at++)
        shader->first_line += *at == '\n';

    g_string_append_printf(
        source, "%s\n#define FB_RUN %s\n#define FB_COLOR %s\n#define FB_HAS_LOOPS %d\n%s",
        shader->text.code->str, has_main ? "fb_main()" : "mainImage(gl_FragColor, gl_FragCoord.xy)",
        has_main && shader->scan.output ? shader->scan.output : "gl_FragColor", shader->has_loops,
        embedded_text("shaders/user_after.glsl"));
    shader->source = g_string_free(source, false);
    return true;
}

Shader *shader_load(const char *path, const char *source)
{
    Shader *shader = g_new0(Shader, 1);
    shader->path = g_intern_string(path);
    bool ok = glsl_text_read(&shader->text, path, source);
    glsl_scan(&shader->scan, shader->text.code);
    if (ok && wrap(shader))
        return shader;
    shader_free(shader);
    return NULL;
}

void shader_free(Shader *shader)
{
    glsl_text_free(&shader->text);
    glsl_scan_free(&shader->scan);
    g_free(shader->source);
    g_free(shader);
}

bool shader_has_initializer(const Shader *shader, const char *uniform)
{
    array_each (declared, &shader->scan.uniforms) {
        if (g_str_equal(declared->name, uniform) && declared->initializer)
            return true;
    }
    return false;
}

static bool add_fixed_inputs(const Shader *shader, Params *params)
{
    static const struct {
        const char *name, *help;
        FbParamType type;
        float value[4];
    } FIXED[] = {
        { "iMouse", "pixels: where it is, and where it was pressed", FB_PARAM_VEC4, { 0 } },
        { "u_mouse", "pixels", FB_PARAM_VEC2, { 0 } },
        { "iDate", "year, month from 0, day, seconds", FB_PARAM_VEC4, { 2000, 0, 1, 0 } },
        { "u_date", "year, month from 0, day, seconds", FB_PARAM_VEC4, { 2000, 0, 1, 0 } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED); i++) {
        if (uses(shader, FIXED[i].name) &&
            !params_add(params,
                        (FbParam){ FIXED[i].name, g_memdup2(FIXED[i].value, sizeof FIXED[i].value),
                                   FIXED[i].type, .help = FIXED[i].help }))
            return false;
    }
    return true;
}

// Such as u_tex0Resolution, which comes with a texture.
static bool is_texture_size(const Shader *shader, const char *name)
{
    if (!g_str_has_suffix(name, "Resolution"))
        return false;
    g_autofree char *texture = g_strndup(name, strlen(name) - strlen("Resolution"));
    return declares(shader, texture);
}

bool shader_add_params(const Shader *shader, Params *params)
{
    static const struct {
        const char *name;
        FbParamType type;
    } TYPES[] = { { "float", FB_PARAM_FLOAT }, { "int", FB_PARAM_INT },   { "uint", FB_PARAM_INT },
                  { "bool", FB_PARAM_BOOL },   { "vec2", FB_PARAM_VEC2 }, { "vec3", FB_PARAM_VEC3 },
                  { "vec4", FB_PARAM_VEC4 } };
    enum { MAX_UNIFORMS = 4096 };
    if (shader->scan.uniforms.count > MAX_UNIFORMS)
        return fail("%s has more than the limit of %d uniforms", shader->path, MAX_UNIFORMS);
    array_each (uniform, &shader->scan.uniforms) {
        if (uniform->is_array || shader_is_standard_uniform(uniform->name) ||
            is_texture_size(shader, uniform->name) || params_find(params, uniform->name))
            continue;
        for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
            if (!g_str_equal(TYPES[i].name, uniform->type))
                continue;
            // Its default, if it has one, is an expression that only the compiler can work out.
            FbParam spec = { uniform->name, g_new0(float, 4), TYPES[i].type, .help = "" };
            spec.max = g_str_equal(uniform->type, "uint") ? INT_MAX : 0;
            array_push(params, (Param){ spec, g_strdup(uniform->initializer), NULL, true });
        }
    }
    return add_fixed_inputs(shader, params);
}

char *shader_explain_log(const Shader *shader, const char *log)
{
    GString *result = g_string_new("");
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    g_autoptr(GRegex) place =
        g_regex_new("^\\d+(?::(\\d+)\\(\\d+\\)|\\((\\d+)\\) ): *", 0, 0, NULL);
    for (char **line = lines; *line; line++) {
        if (!**line || strstr(*line, "warning: extension"))
            continue;
        g_autoptr(GMatchInfo) match = NULL; // Mesa writes 0:12(5):, and NVIDIA 0(12) :
        int end = 0;
        size_t index = SIZE_MAX;
        if (g_regex_match(place, *line, 0, &match)) {
            g_autofree char *number = g_match_info_expand_references(match, "\\1\\2", NULL);
            index = (size_t)(g_ascii_strtoll(number, NULL, 10) - shader->first_line);
            g_match_info_fetch_pos(match, 0, NULL, &end);
        }
        if (index < shader->text.origins.count)
            g_string_append_printf(result, "%s:%d", shader->text.origins.items[index].path,
                                   shader->text.origins.items[index].line);
        else
            g_string_append(result, shader->path);
        g_string_append_printf(result, ": %s\n", *line + end);
    }
    return g_string_free(result, false);
}
