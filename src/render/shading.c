#include "render/shading.h"

#include "base/hash.h"
#include "gl/context.h"
#include "resource/texture.h"

enum { POST_CHANNELS = 2 };

// Sets a uniform under its Shadertoy name and its glslViewer name.
static void set_both(const Fragment *fragment, const char *first, const char *second, double x,
                     double y)
{
    const double value[4] = { x, y, 1 };
    fragment_set(fragment, first, value);
    fragment_set(fragment, second, value);
}

// An input called "0" is iChannel0 and u_tex0; any other name is the sampler's own.
static GStrv sampler_names(const char *input)
{
    g_autofree char *names = g_ascii_isdigit(*input)
                                 ? g_strdup_printf("iChannel%s u_tex%s", input, input)
                                 : g_strdup(input);
    return g_strsplit(names, " ", -1);
}

static void set_input_size(const Fragment *fragment, const char *sampler, Size size)
{
    g_autofree char *uniform =
        g_str_has_prefix(sampler, "iChannel")
            ? g_strdup_printf("iChannelResolution[%s]", sampler + strlen("iChannel"))
            : g_strconcat(sampler, "Resolution", NULL);
    fragment_set(fragment, uniform, (double[4]){ size.width, size.height, 1 });
}

// Adds to `given` each uniform that the input provides.
static bool set_input(Fragment *fragment, const Shader *shader, ShaderInput input,
                      GHashTable *given)
{
    const Image *image = &texture_find(scene_resources(), input.texture)->image;
    g_auto(GStrv) samplers = sampler_names(input.name);
    bool is_wanted = false;
    for (char **sampler = samplers; *sampler; sampler++) {
        if (g_hash_table_contains(given, *sampler))
            return fail("--texture %s: %s has a picture already", input.name, *sampler);
        is_wanted |= g_hash_table_contains(shader->scan.used, *sampler);
        fragment_set_texture(fragment, *sampler, image);
        set_input_size(fragment, *sampler, (Size){ image->width, image->height });
        if (fragment_is_sampler(fragment, *sampler))
            g_hash_table_add(given, g_strdup(*sampler));
        g_hash_table_add(given, g_strconcat(*sampler, "Resolution", NULL));
    }
    return is_wanted || fail("--texture %s: the shader has no %s", input.name, samplers[0]);
}

static bool fail_for_lack_of(const Fragment *fragment, const PreparedRecipe *prepared,
                             const char *name)
{
    if (g_str_has_prefix(name, "u_buffer") || g_str_has_prefix(name, "u_doubleBuffer") ||
        g_str_equal(name, "u_backbuffer"))
        return fail("it reads %s, but buffer passes are not supported", name);
    bool is_channel = g_str_has_prefix(name, "iChannel");
    if (fragment_is_sampler(fragment, name)) {
        const char *input = is_channel || g_str_has_prefix(name, "u_tex")
                                ? name + strcspn(name, G_CSET_DIGITS)
                                : "";
        fail("it reads %s, which needs --texture %s=FILE.png", name, *input ? input : name);
        return is_channel &&
               fail_advice(
                   "Shadertoy's buffer passes, sound, video, keyboard and cube maps are not supported");
    }
    if (params_find(&prepared->scene.params, name))
        return fail(
            "the uniform %s has no value; give it one in the shader, or with --set %s=VALUE", name,
            name);
    return fail("nothing can set the uniform %s; give it a value in the shader", name);
}

static bool has_all_it_needs(const Fragment *fragment, const PreparedRecipe *prepared,
                             GHashTable *given)
{
    const GPtrArray *names = fragment_uniforms(fragment);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        bool is_standard = shader_is_standard_uniform(name) && !fragment_is_sampler(fragment, name);
        if (!is_standard && !g_hash_table_contains(given, name) &&
            !shader_has_initializer(prepared->scene.shader, name))
            return fail_for_lack_of(fragment, prepared, name);
    }
    return true;
}

static bool set_constants(Fragment *fragment, const PreparedRecipe *prepared)
{
    const Recipe *recipe = &prepared->recipe;
    const uint64_t exact_in_float = 1 << 24;
    uint64_t seed = recipe->seed < exact_in_float ? recipe->seed
                                                  : hash_number(0, recipe->seed) % exact_in_float;
    set_both(fragment, "iResolution", "u_resolution", recipe->size.width, recipe->size.height);
    set_both(fragment, "iTimeDelta", "u_delta", prepared->clock.seconds_per_frame, 0);
    set_both(fragment, "iSeed", "u_seed", (double)seed, 0);
    fragment_set(fragment, "iFrameRate", (double[4]){ 1 / prepared->clock.seconds_per_frame });
    fragment_set(fragment, "iSampleRate", (double[4]){ 44100 });

    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    array_each (param, &prepared->scene.params) {
        if ((param->is_uniform && !param->text) || param->spec.type == FB_PARAM_FILE)
            continue;
        double value[4];
        param_numbers(param, value);
        fragment_set(fragment, param->spec.name, value);
        g_hash_table_add(given, g_strdup(param->spec.name));
    }
    for (int channel = 0; prepared->scene.definition.draw && channel < POST_CHANNELS; channel++) {
        char *sampler = g_strdup_printf("iChannel%d", channel);
        set_input_size(fragment, sampler, recipe->size);
        g_hash_table_add(given, sampler);
    }
    array_each (input, &prepared->inputs) {
        if (!set_input(fragment, prepared->scene.shader, *input, given))
            return false;
    }
    return has_all_it_needs(fragment, prepared, given);
}

Fragment *shading_open(const PreparedRecipe *prepared)
{
    const Shader *shader = prepared->scene.shader;
    g_autoptr(GString) log = g_string_new("");
    // Mesa's cache would skip the compiler, and with it the warning that we must see.
    g_autofree char *source = g_strdup_printf("%s\n#define FB_FRESH %u\n", shader->source,
                                              gl_zeroes_variables() ? 0 : g_random_int());
    Fragment *fragment = fragment_build(source, shader->has_loops, log);
    if (!fragment)
        fail("it does not compile");
    else if (!gl_zeroes_variables() && strstr(log->str, "used uninitialized"))
        fail(
            "it reads a variable before setting it. WebGL makes that zero, and so does Mesa's EGL, "
            "but this back end cannot; set the variable, or use --backend egl");
    else if (set_constants(fragment, prepared))
        return fragment;
    else
        g_string_truncate(log, 0);
    g_autofree char *explained = shader_explain_log(shader, log->str);
    fail_within("%s", shader->path);
    fail_attach_log(explained);
    return NULL;
}

void shading_set_time(Fragment *fragment, FbTime time)
{
    set_both(fragment, "iTime", "u_time", time.seconds, 0);
    set_both(fragment, "iFrame", "u_frame", time.frame, 0);
    set_both(fragment, "iPhase", "u_phase", time.phase, 0);
    fragment_set(fragment, "iGlobalTime", (double[4]){ time.seconds });
}

bool shading_reads_depth(const Fragment *fragment)
{
    return fragment_is_sampler(fragment, "iChannel1");
}

void shading_set_frame(Fragment *fragment, const Image *color, const float *distances)
{
    fragment_set_colors(fragment, "iChannel0", color);
    fragment_set_depths(fragment, "iChannel1", distances, (Size){ color->width, color->height });
}
