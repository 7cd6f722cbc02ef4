#include "scene/shader_uniforms.h"

#include "base/hash.h"

const StandardUniform STANDARD_UNIFORMS[] = {
    { "iResolution", VALUE_RESOLUTION, "vec3" },
    { "u_resolution", VALUE_RESOLUTION, nullptr },
    { "u_viewport", VALUE_VIEWPORT, nullptr },
    { "iTime", VALUE_TIME, "float" },
    { "iGlobalTime", VALUE_TIME, "float" },
    { "u_time", VALUE_TIME, nullptr },
    { "iTimeDelta", VALUE_TIME_DELTA, "float" },
    { "u_delta", VALUE_TIME_DELTA, nullptr },
    { "iFrame", VALUE_FRAME, "int" },
    { "u_frame", VALUE_FRAME, nullptr },
    { "iFrameRate", VALUE_FRAME_RATE, "float" },
    { "iPhase", VALUE_PHASE, "float" },
    { "u_phase", VALUE_PHASE, nullptr },
    { "iSeed", VALUE_SEED, "float" },
    { "u_seed", VALUE_SEED, nullptr },
    { "iMouse", VALUE_MOUSE, "vec4" },
    { "u_mouse", VALUE_MOUSE, nullptr },
    { "iMouseButton", VALUE_ZERO, "vec4" },
    { "iDate", VALUE_DATE, "vec4" },
    { "u_date", VALUE_DATE, nullptr },
    { "iSampleRate", VALUE_SAMPLE_RATE, "float" },
    { "u_pixelDensity", VALUE_ONE, "float" },
    { "iViewMatrix", VALUE_ONE, "mat4" },
    { "iChannelTime", VALUE_INPUT_TIMES, "float" },
    { "iChannelResolution", VALUE_INPUT_SIZES, "vec3" },
    {},
};

static const float DEFAULT_DATE[4] = { 2000, 0, 1, 0 };

const StandardUniform *standard_uniform(const char *name)
{
    for (const StandardUniform *uniform = STANDARD_UNIFORMS; uniform->name; uniform++) {
        if (g_str_equal(uniform->name, name))
            return uniform;
    }
    return nullptr;
}

void standard_value(const StandardUniform *uniform, const Host *host, Size size, double value[4])
{
    const uint64_t exact_in_float = 1 << 24;
    uint64_t seed =
        host->seed < exact_in_float ? host->seed : hash_number(0, host->seed) % exact_in_float;
    const double values[VALUE_COUNT][4] = {
        [VALUE_RESOLUTION] = { size.width, size.height, 1 },
        [VALUE_VIEWPORT] = { 0, 0, size.width, size.height },
        [VALUE_TIME] = { host->time.seconds },
        [VALUE_TIME_DELTA] = { host->seconds_per_frame },
        [VALUE_FRAME] = { host->time.frame },
        [VALUE_FRAME_RATE] = { 1 / host->seconds_per_frame },
        [VALUE_PHASE] = { host->time.phase },
        [VALUE_SEED] = { (double)seed },
        [VALUE_DATE] = { DEFAULT_DATE[0], DEFAULT_DATE[1], DEFAULT_DATE[2], DEFAULT_DATE[3] },
        [VALUE_SAMPLE_RATE] = { 44100 },
        [VALUE_ONE] = { 1 },
    };
    memcpy(value, values[uniform->value], sizeof *values);
    bool has_param = uniform->value == VALUE_MOUSE || uniform->value == VALUE_DATE;
    const Param *param = has_param ? params_find(host->params, uniform->name) : nullptr;
    if (param)
        param_numbers(param, value);
    value[3] += uniform->value == VALUE_DATE ? host->time.seconds : 0;
}

bool standard_uniform_add_param(const StandardUniform *uniform, Params *params)
{
    static const float ORIGIN[4];
    bool is_date = uniform->value == VALUE_DATE;
    if ((!is_date && uniform->value != VALUE_MOUSE) || params_find(params, uniform->name))
        return true;
    bool is_vec4 = is_date || uniform->type;
    const char *help = is_date   ? "at frame 0: year, month from 0, day, seconds"
                       : is_vec4 ? "pixels: where it is, and where it was pressed"
                                 : "pixels";
    return params_add(params, (FbParam){ uniform->name,
                                         g_memdup2(is_date ? DEFAULT_DATE : ORIGIN, sizeof ORIGIN),
                                         is_vec4 ? FB_PARAM_VEC4 : FB_PARAM_VEC2, .help = help });
}

// shaders/user_*.glsl define the functions.
const char *standard_varying(const char *name)
{
    static const struct {
        const char *value, *names[12];
    } VARYINGS[] = {
        { "fb_varying_texcoord()",
          { "v_texcoord", "v_texCoord", "v_uv", "vTexCoord", "vTextureCoord", "vUv", "vUV", "uv",
            "texCoord", "vertTexCoord", "fragTexCoord" } },
        { "fb_varying_position()", { "v_position", "vPosition" } },
        { "fb_varying_normal()", { "v_normal", "vNormal" } },
        { "fb_varying_color()", { "v_color", "vColor", "vertColor" } },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(VARYINGS); i++) {
        if (g_strv_contains(VARYINGS[i].names, name))
            return VARYINGS[i].value;
    }
    return nullptr;
}

static const char *numbered(const char *prefix, int number)
{
    g_autofree char *name = g_strdup_printf("%s%d", prefix, number);
    return g_intern_string(name);
}

const char *channel_sampler(int channel)
{
    return numbered("iChannel", channel);
}

const char *channel_texture(int channel)
{
    return numbered("u_tex", channel);
}

int channel_of(const char *sampler)
{
    int channel = *sampler ? g_ascii_digit_value(sampler[strlen(sampler) - 1]) : -1;
    return channel >= 0 && (g_str_equal(sampler, channel_sampler(channel)) ||
                            g_str_equal(sampler, channel_texture(channel)))
               ? channel
               : -1;
}

const char *sampler_size_uniform(const char *sampler)
{
    int channel = channel_of(sampler);
    g_autofree char *name = channel >= 0 && g_str_equal(sampler, channel_sampler(channel))
                                ? g_strdup_printf("iChannelResolution[%d]", channel)
                                : g_strconcat(sampler, "Resolution", nullptr);
    return g_intern_string(name);
}
