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
#include "job/range.h"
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
        !seed_parse(g_strstrip(ends[ends[1] != nullptr]), &last))
        return false;
    if (last < first || last - first >= MAX_THUMBNAILS - seeds->count)
        return fail("it must run upward, over at most %d seeds", MAX_THUMBNAILS);
    for (uint64_t i = 0; i <= last - first; i++)
        array_push(seeds, first + i);
    return true;
}

static bool parse_seeds(const Option *, const char *text, void *field)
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

static const OptionType SEEDS = { parse_seeds, nullptr };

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
    {},
};

// These have other defaults here than in `render`.
static const Option THUMBNAIL_OPTIONS[] = {
    { "--size", "WxH", &OPTION_SIZE, 0, "of one thumbnail (320 wide)", .letter = 's' },
    { "--samples", "N", &OPTION_INTEGER, offsetof(Recipe, samples), "samples a pixel (16)",
      .min = 1, .max = MAX_SAMPLES },
    {},
};

// Gathers frames as thumbnails.
typedef struct {
    Sink sink;
    Sheet sheet;
    int count; // placed so far
} SheetSink;

static bool place_thumbnail(Sink *sink, const Band *band, const Bytes *result)
{
    SheetSink *self = (SheetSink *)sink;
    g_autofree char *label =
        options.seeds.count
            ? g_strdup_printf("seed %" G_GUINT64_FORMAT, options.seeds.items[self->count])
            : g_strdup_printf("frame %d  %.2fs", band->frame,
                              clock_time(sink->prepared->clock, band->frame, 0).seconds);
    Size size = self->sheet.thumbnail;
    sheet_place(&self->sheet, self->count++,
                &(Image){ size.width, size.height, (void *)result->items }, label);
    return protect_allows(options.out); // under --seeds, only the workers run `setup`
}

static bool choose_thumbnails(PreparedRecipe *prepared, Frames *frames)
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
    bool spreads_over_loop = !range->step && loop >= range->count;
    if (spreads_over_loop) {
        range->step = (loop - 1) / range->count + 1;
    } else if (!range->step && !loop) {
        range->step = full->fps.frames / full->fps.seconds;
    }
    if (!range_complete(range, loop))
        return false;
    for (size_t i = 0; i < options.seeds.count; i++)
        array_push(frames, range->start);
    for (int64_t i = 0; !options.seeds.count && i < range->count; i++)
        array_push(frames, range->start + (int)(spreads_over_loop ? i * loop / range->count
                                                                  : i * range->step));
    return true;
}

static bool make_sheet(GeneralOptions general, PreparedRecipe *prepared, SheetSink *sink)
{
    static Frames frames;
    if (options.out && !path_has_extension(options.out, ".png"))
        return fail("--out %s must end in .png", options.out);
    if (!prepared_load(prepared, &recipe, nullptr) || !choose_thumbnails(prepared, &frames))
        return false;
    if (!options.out) {
        g_autofree char *path = g_strdup_printf("out/%s-sheet.png", prepared->scene.name);
        options.out = g_intern_string(path);
    }
    return sheet_open(&sink->sheet, prepared->recipe.size, (int)frames.count, options.columns) &&
           (options.seeds.count || prepared_set_up(prepared)) &&
           job_prepare(prepared, worker_options, false) && draft_prepare_for(options.out) &&
           job_run(&(Job){ prepared, worker_options, &frames, &sink->sink, !general.quiet,
                           .wants_whole_frames = true, .unit = "thumbnails",
                           .seeds = options.seeds.items }) &&
           png_save(options.out, &sink->sheet.image);
}

static int run(char **operands, GeneralOptions general)
{
    recipe.scene = operands[0];
    guard_install(worker_options.frame_timeout);
    static PreparedRecipe prepared;
    static SheetSink sink = { .sink = { &prepared, sink_encode_raw, .collect = place_thumbnail } };
    if (!make_sheet(general, &prepared, &sink))
        return STATUS_TROUBLE;
    int count = sink.count;
    if (general.json)
        json_print(stdout,
                   json_pack("{s:o, s:i, s:i, s:i, s:i}", "out", json_from_text(options.out),
                             "thumbnails", count, "columns", sink.sheet.columns, "width",
                             sink.sheet.image.width, "height", sink.sheet.image.height));
    else if (!general.quiet)
        printable_line(stdout, "Rendered %d thumbnail%s to %s", count, plural(count), options.out);
    sheet_close(&sink.sheet);
    return STATUS_OK;
}

const Command SHEET_COMMAND = {
    "sheet",
    "SCENE",
    "make a contact sheet across time or seeds",
    "Makes one PNG of labelled thumbnails: moments of one animation, or one moment under many seeds.\n"
    "Defaults are in brackets.",
    { { "The sheet", SHEET_OPTIONS, &options },
      { "Each thumbnail", THUMBNAIL_OPTIONS, &recipe },
      { "The picture", RECIPE_OPTIONS, &recipe },
      { "Workers", WORKER_OPTIONS, &worker_options } },
    run,
};
