#include "render/recipe.h"

#include "base/error.h"
#include "base/number.h"
#include "base/shell.h"
#include "scene/scene.h"

#include <math.h>

static bool parse_seed(const Option *, const char *text, void *field)
{
    return seed_parse(text, field);
}

static char *format_seed(const Option *, const void *field)
{
    return g_strdup_printf("%" G_GUINT64_FORMAT, *(const uint64_t *)field);
}

// It sets one of two fields, so its own is the whole recipe.
static bool parse_size(const Option *, const char *text, void *field)
{
    Recipe *recipe = field;
    return size_parse(text, &recipe->size, &recipe->paper);
}

static char *format_size(const Option *, const void *field)
{
    const Recipe *recipe = field;
    if (recipe->paper.width > 0)
        return g_strdup_printf("%sx%smm", number_text(recipe->paper.width).text,
                               number_text(recipe->paper.height).text);
    return recipe->size.width ? g_strdup_printf("%dx%d", recipe->size.width, recipe->size.height)
                              : nullptr;
}

static bool parse_bits(const Option *, const char *text, void *field)
{
    int *bits = field;
    return (integer_parse(text, 8, 16, bits) && *bits % 8 == 0) || fail("%s is not 8 or 16", text);
}

static char *format_bits(const Option *option, const void *field)
{
    return OPTION_INTEGER.format(option, field);
}

Rate rate_make(int64_t frames, int64_t seconds)
{
    int64_t divisor = frames;
    for (int64_t rest = seconds; rest != 0;) {
        int64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    return (Rate){ (int)(frames / divisor), (int)MIN(seconds / divisor, INT_MAX) };
}

char *rate_text(Rate rate)
{
    return g_strdup_printf(rate.seconds == 1 ? "%d" : "%d/%d", rate.frames, rate.seconds);
}

static bool parse_rate(const Option *, const char *text, void *field)
{
    enum { FINEST = 100000 };
    const double slowest = 0.001;
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    int frames = 0, seconds = FINEST;
    if (g_strv_length(parts) == 2) {
        if (!integer_parse(parts[0], 1, INT_MAX, &frames) ||
            !integer_parse(parts[1], 1, INT_MAX, &seconds))
            return fail_within("%s", text);
        if (frames > (double)seconds * SCENE_MAX_FPS || frames < seconds * slowest)
            return fail("%s is outside 0.001..%d", text, SCENE_MAX_FPS);
    } else {
        double value = 0;
        if (!number_parse(text, slowest, SCENE_MAX_FPS, &value))
            return false;
        frames = (int)lround(value * FINEST);
        if (fabs(value * FINEST - frames) > 1e-6)
            return fail("%s has too many decimals; write it as a fraction, such as 30000/1001",
                        text);
    }
    *(Rate *)field = rate_make(frames, seconds);
    return true;
}

static char *format_rate(const Option *, const void *field)
{
    const Rate *rate = field;
    return rate->frames ? rate_text(*rate) : nullptr;
}

static bool parse_pair(const Option *option, const char *text, void *field)
{
    return number_parse_list(text, 2, option->min, option->max, field);
}

static char *format_pair(const Option *, const void *field)
{
    const double *pair = field;
    if (pair[0] == 0 && pair[1] == 0)
        return nullptr;
    return g_strdup_printf("%s,%s", number_text(pair[0]).text, number_text(pair[1]).text);
}

const OptionType OPTION_SIZE = { parse_size, format_size };
static const OptionType SEED = { parse_seed, format_seed }, RATE = { parse_rate, format_rate },
                        PAIR = { parse_pair, format_pair }, BITS = { parse_bits, format_bits };
static const char *const LENSES[] = { "fast", "exact", nullptr };
static const char *const FITS[] = { "height", "contain", "cover", nullptr };
static const char *const OUTPUTS[] = { "color", "depth", "normal", "id", nullptr };

#define FIELD(name) offsetof(Recipe, name)

const Option RECIPE_OPTIONS[] = {
    { "--seed", "S", &SEED, FIELD(seed),
      .help = "0 to 2^64-1; another seed gives another picture (0)" },
    { "--size", "WxH", &OPTION_SIZE, 0, "or 1080p, 4k, a4, a3-landscape, 8x10in (the scene's)",
      .letter = 's' },
    { "--dpi", "N", &OPTION_NUMBER, FIELD(dpi), "pixels to an inch of paper (300)", .min = 1,
      .max = 10000 },
    { "--fit", "HOW", &OPTION_CHOICE, FIELD(fit),
      "if --size has another shape: height, contain or cover (height)", .choices = FITS },
    { "--fps", "R", &RATE, FIELD(fps),
      .help = "frames a second: 24, 29.97, 30000/1001... (the scene's)" },
    { "--duration", "SECONDS", &OPTION_NUMBER, FIELD(duration), "length of one loop (the scene's)",
      .min = 0.001, .max = SCENE_MAX_SECONDS },
    { "--orbit", "YAW,PITCH", &PAIR, FIELD(orbit), "move the camera about its target, in degrees",
      .min = -360, .max = 360 },
    { "--zoom", "F", &OPTION_NUMBER, FIELD(zoom), "bring the camera F times closer (1)",
      .min = 0.001, .max = 1000 },
    { "--set", "NAME=VALUE", &OPTION_LIST, FIELD(settings),
      "set a parameter; `flipbook info SCENE` lists them", .letter = 'D' },
    { "--texture", "N=FILE", &OPTION_LIST, FIELD(textures),
      .help = "a shader's input, by number or name; add ,nearest ,clamp..." },
    { "--media", "DIR", &OPTION_TEXT, FIELD(media),
      .help = "where a Shadertoy file's textures are (beside it)" },
    { "--samples", "N", &OPTION_INTEGER, FIELD(samples),
      "samples a pixel (4; shaders 1; 64 with a shutter or exact lens)", .min = 1,
      .max = MAX_SAMPLES },
    { "--shutter", "DEGREES", &OPTION_NUMBER, FIELD(shutter),
      "motion blur: 180 is half a frame, as in film (0)", .min = 0, .max = 36000 },
    { "--lens", "fast|exact", &OPTION_CHOICE, FIELD(lens),
      "depth of field by one blur, or by sampling (fast)", .choices = LENSES },
    { "--transparent", nullptr, &OPTION_FLAG, FIELD(transparent),
      .help = "leave the background clear" },
    { "--bits", "8|16", &BITS, FIELD(bits), .help = "bits in each channel of a PNG (8)" },
    { "--pass", "WHAT", &OPTION_CHOICE, FIELD(pass),
      "what to write: color, depth, normal or id (color)", .choices = OUTPUTS },
    { "--depth-range", "NEAR,FAR", &PAIR, FIELD(depth_range),
      "the depths that become black and white (fits frame 0)", .min = 0, .max = 1e19 },
    {},
};

void recipe_free(Recipe *recipe)
{
    g_clear_pointer(&recipe->settings, g_ptr_array_unref);
    g_clear_pointer(&recipe->textures, g_ptr_array_unref);
}

void recipe_each_option(const Recipe *recipe,
                        void (*visit)(const char *option, const char *value, void *context),
                        void *context)
{
    for (const Option *option = RECIPE_OPTIONS; option->name; option++) {
        const void *field = (const char *)recipe + option->offset;
        if (option->type == &OPTION_FLAG) {
            if (*(const bool *)field)
                visit(option->name, nullptr, context);
        } else if (option->type == &OPTION_LIST) {
            const GPtrArray *list = *(GPtrArray *const *)field;
            for (guint i = 0; list && i < list->len; i++)
                visit(option->name, list->pdata[i], context);
        } else {
            g_autofree char *value = option->type->format(option, field);
            if (value)
                visit(option->name, value, context);
        }
    }
}

static void add_words(const char *option, const char *value, void *command)
{
    shell_add_word(command, option);
    if (value)
        shell_add_word(command, value);
}

char *recipe_command(const Recipe *recipe, int frame)
{
    GString *command = g_string_new("flipbook render");
    shell_add_path(command, recipe->scene);
    recipe_each_option(recipe, add_words, command);
    g_autofree char *name = g_path_get_basename(recipe->scene);
    name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")] = '\0';
    g_string_append_printf(command, " --start %d --out %s-%05d.png", frame, *name ? name : "frame",
                           frame);
    return g_string_free(command, false);
}
