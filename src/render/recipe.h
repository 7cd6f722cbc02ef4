// Everything that a frame's pixels depend on, apart from its number and the content of its files.
#pragma once

#include "base/options.h"
#include "render/size.h"

enum { MAX_SAMPLES = 1024 };

// In lowest terms.
typedef struct {
    int frames, seconds;
} Rate;

typedef enum { LENS_FAST, LENS_EXACT } Lens;
typedef enum { FIT_HEIGHT, FIT_CONTAIN, FIT_COVER } Fit;
typedef enum { OUTPUT_COLOR, OUTPUT_DEPTH, OUTPUT_NORMAL, OUTPUT_ID } Output;

// As options leave it, zero means the default. A PreparedRecipe's recipe has those filled in.
typedef struct {
    const char *scene;
    uint64_t seed;
    Size size;
    Paper paper; // in place of a size, until the recipe is prepared
    double dpi;
    Fit fit;
    Rate fps;
    double duration;
    double orbit[2]; // degrees
    double zoom;
    GPtrArray *settings; // NAME=VALUE
    GPtrArray *textures; // N=PATH[,SETTING...]
    const char *media;
    int samples;
    double shutter; // degrees
    Lens lens;
    bool transparent;
    int bits; // of a channel; in a prepared recipe, 16 or else 0
    Output pass;
    double depth_range[2];
} Recipe;

extern const OptionType OPTION_SIZE; // its field is a whole Recipe
extern const Option RECIPE_OPTIONS[];

static inline bool recipe_is_grey(const Recipe *recipe)
{
    return recipe->pass == OUTPUT_DEPTH || recipe->pass == OUTPUT_ID;
}

void recipe_free(Recipe *recipe);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, recipe_free)

// Calls `visit` for each option that is not zero. `value` is nullptr for a flag.
void recipe_each_option(const Recipe *recipe,
                        void (*visit)(const char *option, const char *value, void *context),
                        void *context);
// The shell command that renders one frame of it, to a PNG in the current folder.
char *recipe_command(const Recipe *recipe, int frame);

Rate rate_make(int64_t frames, int64_t seconds);
// "60" or "30000/1001".
char *rate_text(Rate rate);
