// flipbook sheet
#include "output/sheet.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/json.h"
#include "base/number.h"
#include "base/printable.h"
#include "base/protect.h"
#include "cli/command.h"
#include "job/job.h"
#include "job/plan.h"
#include "job/pool.h"
#include "job/progress.h"
#include "scene/guard.h"

enum { MAX_THUMBNAILS = 10000, USUAL_COUNT = 12, USUAL_WIDTH = 320, USUAL_SAMPLES = 16 };

typedef ARRAY(uint64_t) Seeds; // none for a sheet across time

typedef struct {
    const char *out;
    Seeds seeds;
    int columns;
    Range range;
} SheetOptions;

static Recipe recipe;
static SheetOptions options;
static WorkerOptions worker_options;

// One seed, or A..B.
static bool add_seeds(Seeds *seeds, const char *text)
{
    uint64_t first = 0, last = 0;
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    if (!ends[0])
        return fail("a seed is missing");
    if (!seed_parse(g_strstrip(ends[0]), &first) ||
        !seed_parse(g_strstrip(ends[ends[1] != NULL]), &last))
        return false;
    if (last < first || last - first >= MAX_THUMBNAILS - seeds->count)
        return fail("it must run upward, over at most %d seeds", MAX_THUMBNAILS);
    for (uint64_t i = 0; i <= last - first; i++)
        array_push(seeds, first + i);
    return true;
}

static bool parse_seeds(G_GNUC_UNUSED const Option *option, const char *text, void *field)
{
    Seeds *seeds = field;
    seeds->count = 0;
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    for (char **part = parts; *part; part++) {
        if (!add_seeds(seeds, *part))
            return fail_within("%s", text);
    }
    return seeds->count > 0 || fail("it needs seeds, such as 1..20 or 2,3,5");
}

static const OptionType SEEDS = { parse_seeds, NULL };

#define FIELD(name) offsetof(SheetOptions, name)

static const Option SHEET_OPTIONS[] = {
    { "--out", "FILE.png", &OPTION_TEXT, FIELD(out), "the sheet (out/SCENE-sheet.png)",
      .letter = 'o' },
    { "--frames", "N", &OPTION_INTEGER, FIELD(range.count), "how many moments (12)", 'n', .min = 1,
      .max = MAX_THUMBNAILS },
    { "--seeds", "LIST", &SEEDS, FIELD(seeds),
      .help = "one moment under each of these seeds instead: 1..20 or 2,3,5" },
    { "--start", "F", &OPTION_INTEGER, FIELD(range.start), "the first frame's number (0)", .min = 0,
      .max = LAST_FRAME },
    { "--step", "K", &OPTION_INTEGER, FIELD(range.step),
      "frames apart (spread over a loop, or one a second)", .min = 1, .max = MAX_FRAMES },
    { "--columns", "N", &OPTION_INTEGER, FIELD(columns), "thumbnails in a row", .min = 1,
      .max = MAX_THUMBNAILS },
    { 0 },
};

static struct {
    PreparedRecipe prepared;
    Renderer *renderer;
    Sheet sheet;
    Progress progress;
    int loop_to_spread; // frames; 0 if the step is fixed
} state;

static int frame_of(int64_t index)
{
    const Range *range = &options.range;
    if (options.seeds.count)
        return range->start;
    return range->start + (int)(state.loop_to_spread ? index * state.loop_to_spread / range->count
                                                     : index * range->step);
}

static bool draw_thumbnail(G_GNUC_UNUSED void *context, int64_t index, Bytes *result)
{
    PreparedRecipe *prepared = &state.prepared;
    if (options.seeds.count) { // this worker is new, and the scene's statics untouched
        prepared->recipe.seed = options.seeds.items[index];
        if (!prepared_set_up(prepared))
            return false;
    }
    if (!state.renderer)
        state.renderer = renderer_open(prepared);
    Band band = { frame_of(index),
                  0,
                  { prepared->recipe.size.width, prepared->recipe.size.height, NULL } };
    return state.renderer && renderer_draw(state.renderer, &band) &&
           sink_encode_raw(NULL, &band, result);
}

static bool place_thumbnail(G_GNUC_UNUSED void *context, int64_t index, const Bytes *result)
{
    g_autofree char *label =
        options.seeds.count
            ? g_strdup_printf("seed %" G_GUINT64_FORMAT, options.seeds.items[index])
            : g_strdup_printf("frame %d  %.2fs", frame_of(index),
                              clock_time(state.prepared.clock, frame_of(index), 0).seconds);
    Size size = state.sheet.thumbnail;
    sheet_place(&state.sheet, (int)index,
                &(Image){ size.width, size.height, (Pixel *)(void *)result->items }, label);
    progress_update(&state.progress, (double)index + 1);
    return protect_allows(options.out); // under --seeds, only the workers run `setup`
}

static bool choose_thumbnails(PreparedRecipe *prepared)
{
    Range *range = &options.range;
    Recipe *full = &prepared->recipe;
    if (options.seeds.count && (range->count || range->step || recipe.seed))
        return fail(
            "--seeds shows one frame under each seed, so it takes no --frames, --step or --seed");
    if (!recipe.size.width)
        full->size = (Size){ USUAL_WIDTH, CLAMP(USUAL_WIDTH * full->size.height / full->size.width,
                                                1, IMAGE_MAX_SIDE) };
    if (!recipe.samples && prepared->scene.definition.draw)
        full->samples = MAX(full->samples, USUAL_SAMPLES);

    int loop = prepared_loop_frames(prepared);
    if (!range->count)
        range->count = options.seeds.count ? 1 : loop ? MIN(USUAL_COUNT, loop) : USUAL_COUNT;
    if (!range->step && loop >= range->count) {
        state.loop_to_spread = loop;
        range->step = (loop - 1) / range->count + 1;
    } else if (!range->step && !loop) {
        range->step = full->fps.frames / full->fps.seconds;
    }
    return range_complete(range, loop);
}

static bool make_sheet(GeneralOptions general, int *count)
{
    PreparedRecipe *prepared = &state.prepared;
    if (options.out && !path_has_extension(options.out, ".png"))
        return fail("--out %s must end in .png", options.out);
    if (!prepared_load(prepared, &recipe, NULL) || !choose_thumbnails(prepared))
        return false;
    if (!options.out) {
        g_autofree char *path = g_strdup_printf("out/%s-sheet.png", prepared->scene.name);
        options.out = g_intern_string(path);
    }
    *count = options.seeds.count ? (int)options.seeds.count : options.range.count;
    state.progress =
        progress_start(general.quiet ? NULL : prepared->scene.name, "thumbnails", *count);
    bool ok = sheet_open(&state.sheet, prepared->recipe.size, *count, options.columns) &&
              (options.seeds.count || prepared_set_up(prepared)) &&
              job_prepare(prepared, worker_options, false) && draft_prepare_for(options.out) &&
              pool_run(&(Pool){ *count, job_worker_count(prepared, worker_options),
                                .isolates_tasks = options.seeds.count > 0, .work = draw_thumbnail,
                                .collect = place_thumbnail });
    progress_clear(&state.progress);
    return ok && png_save(options.out, &state.sheet.image);
}

static int run(char **operands, GeneralOptions general)
{
    recipe.scene = operands[0];
    guard_install(worker_options.frame_timeout);
    int count = 0;
    if (!make_sheet(general, &count))
        return STATUS_TROUBLE;
    if (general.json)
        text_print_json(stdout,
                        json_pack("{s:o, s:i, s:i, s:i, s:i}", "out", text_json(options.out),
                                  "thumbnails", count, "columns", state.sheet.columns, "width",
                                  state.sheet.image.width, "height", state.sheet.image.height));
    else if (!general.quiet)
        text_print_line(stdout, "Rendered %d thumbnail%s to %s", count, plural(count), options.out);
    return STATUS_OK;
}

const Command SHEET_COMMAND = {
    "sheet",
    "SCENE",
    "make a contact sheet across time or seeds",
    "Makes one PNG of labelled thumbnails: moments of one animation, or one moment under many seeds.\n"
    "Here --size is each thumbnail's (320 wide), and --samples is 16 unless it is given.",
    { { "The sheet", SHEET_OPTIONS, &options },
      { "The picture", RECIPE_OPTIONS, &recipe },
      { "Workers", WORKER_OPTIONS, &worker_options } },
    run,
};
