#include "gl/environment.h"

#include <glib.h>
#include <pwd.h>
#include <unistd.h>

static bool changes_pixels(const char *variable)
{
    // Those in lower case are drirc options, which may be given as variables too.
    static const char *const PREFIXES[] = {
        "LP_",    "GALLIUM_", "GALLIVM_", "MESA_",   "DRAW_",       "ST_",        "NIR_",
        "LIBGL_", "force_",   "glsl_",    "allow_",  "mesa_",       "disable_",   "vs_position_",
        "alias_", "do_dce_",  "pp_",      "ignore_", "lower_depth", "transcode_",
    };
    static const char *const HARMLESS[] = { "GALLIUM_OVERRIDE_CPU_CAPS", "MESA_SHADER_CACHE_",
                                            "LIBGL_DRIVERS_PATH" };
    for (size_t i = 0; i < G_N_ELEMENTS(HARMLESS); i++) {
        if (g_str_has_prefix(variable, HARMLESS[i]))
            return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(PREFIXES); i++) {
        if (g_str_has_prefix(variable, PREFIXES[i]))
            return true;
    }
    return false;
}

// Older releases of Mesa have no DRIRC_CONFIGDIR, and always read /etc/drirc. A variable outranks
// the file, so each of their options that bears on a picture or a shader is held at its default.
static void override_system_drirc()
{
    static const char *const FLAGS[] = {
        "allow_draw_out_of_order",
        "allow_extra_pp_tokens",
        "allow_glsl_120_subset_in_110",
        "allow_glsl_builtin_const_expression",
        "allow_glsl_builtin_variable_redeclaration",
        "allow_glsl_compat_shaders",
        "allow_glsl_cross_stage_interpolation_mismatch",
        "allow_glsl_extension_directive_midshader",
        "allow_glsl_relaxed_es",
        "disable_arb_gpu_shader5",
        "disable_blend_func_extended",
        "disable_glsl_line_continuations",
        "disable_uniform_array_resize",
        "force_compat_profile",
        "force_compat_shaders",
        "force_glsl_abs_sqrt",
        "force_glsl_extensions_warn",
        "force_integer_tex_nearest",
        "glsl_correct_derivatives_after_discard",
        "glsl_ignore_write_to_readonly_var",
        "glsl_zero_init",
        "mesa_glthread",
        "mesa_no_error",
        "vs_position_always_invariant",
        "vs_position_always_precise",
    };
    static const char *const TEXTS[] = { "force_gl_renderer", "mesa_extension_override" };
    g_setenv("DRIRC_CONFIGDIR", "/dev/null", true);
    for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++)
        g_setenv(FLAGS[i], "false", true);
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        g_setenv(TEXTS[i], "", true);
    g_setenv("force_glsl_version", "0", true);
}

void environment_reset(bool on_gpu, int threads)
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        if (changes_pixels(*name))
            g_unsetenv(*name);
    }
    override_system_drirc();
    g_autofree char *count = g_strdup_printf("%d", threads > 1 ? threads : 0); // 0: on the caller's
    g_setenv("LP_NUM_THREADS", count, true);
    g_setenv("MESA_DEBUG", "silent", true); // or it announces each option that is overridden
    if (!on_gpu)
        g_setenv("GALLIUM_DRIVER", "llvmpipe", true);
}

// Where Mesa would put it, once $HOME is hidden.
static bool can_keep_shader_cache()
{
    const char *folder = g_getenv("MESA_SHADER_CACHE_DIR") ?: g_getenv("XDG_CACHE_HOME");
    if (folder)
        return g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK) == 0;
    const struct passwd *user = getpwuid(getuid());
    return user && access(user->pw_dir, W_OK) == 0;
}

char *environment_hide_home()
{
    char *home = g_strdup(g_getenv("HOME"));
    if (home && access(home, W_OK) == 0) { // Mesa's shader cache stays where it was
        g_autofree char *cache = g_build_filename(home, ".cache", nullptr);
        g_setenv("XDG_CACHE_HOME", cache, false);
    }
    if (!can_keep_shader_cache()) // or each worker complains of it
        g_setenv("MESA_SHADER_CACHE_DISABLE", "true", true);
    g_unsetenv("HOME");
    return home;
}

void environment_restore_home(char *home)
{
    if (home)
        g_setenv("HOME", home, true);
    g_free(home);
}
