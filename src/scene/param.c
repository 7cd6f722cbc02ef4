#include "scene/param.h"

#include "base/error.h"
#include "base/file.h"
#include "base/number.h"
#include "base/options.h"
#include "base/suggest.h"
#include "image/image.h"

static const struct {
    const char *name, *form;
    int floats;
} TYPES[] = {
    [FB_PARAM_FLOAT] = { "number", nullptr, 1 },  [FB_PARAM_DOUBLE] = { "number", nullptr, 0 },
    [FB_PARAM_INT] = { "integer", nullptr, 0 },   [FB_PARAM_BOOL] = { "flag", "on, off", 0 },
    [FB_PARAM_COLOR] = { "color", "#rrggbb", 4 }, [FB_PARAM_VEC2] = { "vector", "x,y", 2 },
    [FB_PARAM_VEC3] = { "vector", "x,y,z", 3 },   [FB_PARAM_VEC4] = { "vector", "x,y,z,w", 4 },
    [FB_PARAM_FILE] = { "file", "a file", 0 },
};

typedef struct {
    double min, max; // infinite where it is open
} Bounds;

// FB_PARAM makes a bound NAN if it is not given; in a plain FbParam it is 0.
static Bounds bounds_of(const FbParam *spec)
{
    if (spec->max == 0 && spec->min >= 0)
        return (Bounds){ spec->min == 0 ? -INFINITY : spec->min, INFINITY };
    double implied_min = spec->max > 0 ? 0 : -INFINITY;
    return (Bounds){ isnan(spec->min) ? implied_min : spec->min,
                     isnan(spec->max) ? INFINITY : spec->max };
}

static double largest(const FbParam *spec)
{
    return spec->type == FB_PARAM_INT ? INT_MAX : 1e30;
}

static double lowest_of(const FbParam *spec)
{
    return fmax(bounds_of(spec).min, -largest(spec));
}

static double highest_of(const FbParam *spec)
{
    return fmin(bounds_of(spec).max, largest(spec));
}

static NumberText bound_text(const FbParam *spec, double bound)
{
    return spec->type == FB_PARAM_FLOAT ? float_text((float)bound) : number_text(bound);
}

void param_numbers(const Param *param, double numbers[4])
{
    const FbParam *spec = &param->spec;
    for (int i = 0; i < 4; i++)
        numbers[i] = i < TYPES[spec->type].floats ? ((const float *)spec->variable)[i] : 0;
    if (spec->type == FB_PARAM_DOUBLE)
        numbers[0] = *(const double *)spec->variable;
    else if (spec->type == FB_PARAM_INT)
        numbers[0] = *(const int *)spec->variable;
    else if (spec->type == FB_PARAM_BOOL)
        numbers[0] = *(const bool *)spec->variable;
}

static char *format_color(const float *channels)
{
    GString *text = g_string_new("#");
    for (int i = 0; i < (channels[3] == 1 ? 3 : 4); i++) {
        unsigned level = level_from_unit(channels[i]);
        if ((float)level / 255 != channels[i]) {
            g_string_free(text, true);
            return nullptr;
        }
        g_string_append_printf(text, "%02x", level);
    }
    return g_string_free(text, false);
}

static char *format(const FbParam *spec)
{
    const float *floats = spec->variable;
    char *hex = spec->type == FB_PARAM_COLOR ? format_color(floats) : nullptr;
    if (hex)
        return hex;
    switch (spec->type) {
    case FB_PARAM_DOUBLE:
        return g_strdup(number_text(*(const double *)spec->variable).text);
    case FB_PARAM_INT: {
        int value = *(const int *)spec->variable;
        return spec->choices ? g_strdup(spec->choices[value]) : g_strdup_printf("%d", value);
    }
    case FB_PARAM_BOOL:
        return g_strdup(*(const bool *)spec->variable ? "on" : "off");
    case FB_PARAM_FILE:
        return g_strdup(*(const char *const *)spec->variable);
    default: {
        GString *text = g_string_new("");
        for (int i = 0; i < TYPES[spec->type].floats; i++)
            g_string_append_printf(text, "%s%s", i ? "," : "", float_text(floats[i]).text);
        return g_string_free(text, false);
    }
    }
}

// #rgb, #rrggbb or #rrggbbaa.
static bool parse_hex(const char *text, double channels[4])
{
    const char *digits = text + (*text == '#');
    size_t length = strlen(digits), each = length == 3 ? 1 : 2;
    if ((length != 3 && length != 6 && length != 8) ||
        digits[strspn(digits, "0123456789abcdefABCDEF")])
        return fail("%s is not a colour; write it as #rrggbb, #rrggbbaa or r,g,b from 0 to 1",
                    text);
    for (size_t i = 0; i < length / each; i++) {
        int level = g_ascii_xdigit_value(digits[i * each]) * 16 +
                    g_ascii_xdigit_value(digits[i * each + each - 1]);
        channels[i] = (float)level / 255;
    }
    return true;
}

static bool parse_floats(const FbParam *spec, const char *text)
{
    int count = TYPES[spec->type].floats;
    double values[4] = { 0, 0, 0, 1 };
    bool ok = false;
    if (count == 1) { // the range holds for the float that the text becomes
        ok = number_parse(text, -largest(spec), largest(spec), values) &&
             (((float)values[0] >= (float)lowest_of(spec) &&
               (float)values[0] <= (float)highest_of(spec)) ||
              fail("%s is outside %s..%s", text, bound_text(spec, lowest_of(spec)).text,
                   bound_text(spec, highest_of(spec)).text));
    } else if (spec->type == FB_PARAM_COLOR && strchr(text, ',')) {
        ok = number_parse_list(text, 3, 0, 1, values) || number_parse_list(text, 4, 0, 1, values) ||
             fail("%s is not r,g,b or r,g,b,a from 0 to 1", text);
    } else if (spec->type == FB_PARAM_COLOR || (count >= 3 && *text == '#')) {
        ok = parse_hex(text, values);
    } else {
        ok = number_parse_list(text, count, lowest_of(spec), highest_of(spec), values);
    }
    for (int i = 0; ok && i < count; i++)
        ((float *)spec->variable)[i] = (float)values[i];
    return ok;
}

static bool parse(const FbParam *spec, const char *text, const char *folder)
{
    static const char *const FLAGS[] = { "off", "on", "false", "true", "no",
                                         "yes", "0",  "1",     nullptr };
    int index = 0;
    switch (spec->type) {
    case FB_PARAM_DOUBLE:
        return number_parse(text, lowest_of(spec), highest_of(spec), spec->variable);
    case FB_PARAM_INT:
        return spec->choices ? choice_parse(text, spec->choices, spec->variable)
                             : integer_parse(text, (int)lowest_of(spec), (int)highest_of(spec),
                                             spec->variable);
    case FB_PARAM_BOOL:
        if (!choice_parse(text, FLAGS, &index))
            return fail("%s is neither on nor off", text);
        *(bool *)spec->variable = index % 2;
        return true;
    case FB_PARAM_FILE: {
        g_autofree char *path = path_from(folder, text);
        *(const char **)spec->variable = g_intern_string(path);
        return *text || fail("'' names no file");
    }
    default:
        return parse_floats(spec, text);
    }
}

bool params_add(Params *params, FbParam spec)
{
    if (params_find(params, spec.name))
        return fail("the parameter %s is listed twice", spec.name);
    if (spec.choices && (spec.type != FB_PARAM_INT ||
                         *(unsigned *)spec.variable >= g_strv_length((char **)spec.choices)))
        return fail("the parameter %s must be an int or an enum that starts as one of its choices",
                    spec.name);
    Param param = { .spec = spec };
    double numbers[4];
    param_numbers(&param, numbers);
    param.default_text = isnan(numbers[0]) ? nullptr : format(&spec);
    array_push(params, param);
    bool is_number = spec.type <= FB_PARAM_INT && param.default_text;
    return !is_number || parse(&spec, param.default_text, nullptr) ||
           fail("the default %s=%s", spec.name, error_last()->message);
}

Param *params_find(const Params *params, const char *name)
{
    array_each (param, params) {
        if (g_str_equal(param->spec.name, name))
            return param;
    }
    return nullptr;
}

bool params_set(Params *params, const char *setting, const char *folder)
{
    const char *equals = strchr(setting, '=');
    g_autofree char *name = g_strndup(setting, strcspn(setting, "="));
    Param *param = params_find(params, g_strstrip(name));
    if (!param) {
        g_autoptr(GPtrArray) known = g_ptr_array_new();
        array_each (other, params)
            g_ptr_array_add(known, (void *)other->spec.name);
        g_ptr_array_add(known, nullptr);
        return fail_unknown("parameter", name, (const char *const *)known->pdata);
    }
    if (!equals && param->spec.type != FB_PARAM_BOOL)
        return fail("%s needs a value: --set %s=VALUE", name, name);
    if (!parse(&param->spec, equals ? equals + 1 : "on", folder))
        return fail("%s=%s", name, error_last()->message);
    g_free(param->text);
    param->text = format(&param->spec);
    // A file's default is beside the scene, so the same name need not be the same file.
    if (param->spec.type != FB_PARAM_FILE && !param->is_uniform &&
        g_strcmp0(param->text, param->default_text) == 0)
        g_clear_pointer(&param->text, g_free);
    return true;
}

void params_free(Params *params)
{
    array_each (param, params) {
        g_free(param->default_text);
        g_free(param->text);
    }
    array_free(params);
}

const char *param_type_name(const Param *param)
{
    return param->spec.choices ? "choice" : TYPES[param->spec.type].name;
}

char *param_range_text(const Param *param)
{
    const FbParam *spec = &param->spec;
    if (spec->choices)
        return g_strjoinv(", ", (char **)spec->choices);
    if (TYPES[spec->type].form)
        return g_strdup(TYPES[spec->type].form);
    Bounds bounds = bounds_of(spec);
    if (isinf(bounds.min) && isinf(bounds.max))
        return g_strdup_printf("any %s", TYPES[spec->type].name);
    return g_strdup_printf("%s..%s", isinf(bounds.min) ? "" : bound_text(spec, bounds.min).text,
                           isinf(bounds.max) ? "" : bound_text(spec, bounds.max).text);
}
