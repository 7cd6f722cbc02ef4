// flipbook render
#include "base/json.h"
#include "base/printable.h"
#include "base/process.h"
#include "base/stats.h"
#include "cli/command.h"
#include "cli/data_report.h"
#include "cli/stats_report.h"
#include "cli/watch.h"
#include "job/job.h"
#include "job/progress.h"
#include "job/range.h"
#include "output/sequence.h"
#include "output/stream.h"
#include "output/video.h"
#include "output/video_advice.h"
#include "scene/guard.h"

typedef struct {
    const char *out;
    Shard shard;
    bool resume, clean, raw, watch, stats;
    Compression compression;
    VideoSettings video;
} OutputOptions;

static Recipe recipe;
static Range range;
static OutputOptions output;
static WorkerOptions worker_options;

static const char *const COMPRESSIONS[] = { "fast", "small", nullptr };
static const char *const QUALITIES[] = { "good", "draft", "best", nullptr };

#define FIELD(name) offsetof(OutputOptions, name)

static const Option OUTPUT_OPTIONS[] = {
    { "--out", "PATH", &OPTION_TEXT, FIELD(out), "where the frames go (out/SCENE/)",
      .letter = 'o' },
    { "--compression", "fast|small", &OPTION_CHOICE, FIELD(compression),
      "how hard to compress PNGs (fast)", .choices = COMPRESSIONS },
    { "--resume", nullptr, &OPTION_FLAG, FIELD(resume),
      .help = "skip the frames that are already right" },
    { "--clean", nullptr, &OPTION_FLAG, FIELD(clean),
      .help = "remove frames of other renders; with --resume, redraw edited ones" },
    { "--shard", "I/N", &OPTION_SHARD, FIELD(shard),
      .help = "draw every Nth frame, starting with the Ith (I is 1 to N)" },
    { "--raw", nullptr, &OPTION_FLAG, FIELD(raw),
      .help = "with --out -, bare RGBA in place of PNGs" },
    { "--quality", "draft|good|best", &OPTION_CHOICE, FIELD(video.quality),
      "the video's quality (good)", .choices = QUALITIES },
    { "--audio", "FILE", &OPTION_TEXT, FIELD(video.audio),
      .help = "a sound track for the video; cut or padded to its length" },
    { "--ffmpeg", "'ARGUMENTS'", &OPTION_TEXT, FIELD(video.arguments),
      .help = "more ffmpeg arguments, such as '-crf 23 -tune animation'" },
    { "--watch", nullptr, &OPTION_FLAG, FIELD(watch),
      .help = "render again whenever the scene's files change" },
    { "--stats", nullptr, &OPTION_FLAG, FIELD(stats), .help = "show where the time went" },
    {},
};

// An option that would do nothing is a mistake worth hearing about.
static bool options_suit(const Destination *destination, GeneralOptions general)
{
    DestinationKind kind = destination->kind;
    const struct {
        const char *name, *needs;
        bool given, suits;
    } rules[] = {
        { "--shard", "a folder or a pattern of PNGs", output.shard.count, kind == TO_SEQUENCE },
        { "--clean", "a folder or a pattern of PNGs", output.clean,
          kind == TO_SEQUENCE || (kind == TO_ONE_PNG && output.resume) },
        { "--resume", "PNG files", output.resume, kind == TO_SEQUENCE || kind == TO_ONE_PNG },
        { "--raw", "--out -", output.raw, kind == TO_STREAM },
        { "--compression", "PNGs", output.compression, kind != TO_VIDEO && !output.raw },
        { "--bits 16", "PNGs", recipe.bits == 16, kind != TO_VIDEO && !output.raw },
        { "--pass depth or id", "PNGs", recipe_is_grey(&recipe), kind != TO_VIDEO && !output.raw },
        { "--quality", "a video", output.video.quality, kind == TO_VIDEO },
        { "--audio", "a video", output.video.audio, kind == TO_VIDEO },
        { "--ffmpeg", "a video", output.video.arguments, kind == TO_VIDEO },
        { "--json", "standard output free of frames", general.json, kind != TO_STREAM },
        { "--watch", "files to write", output.watch, kind != TO_STREAM },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (rules[i].given && !rules[i].suits)
            return fail("%s needs %s, but the output is %s", rules[i].name, rules[i].needs,
                        destination->shown);
    }
    if (kind == TO_ONE_PNG && range.count > 1)
        return fail(
            "%s is one file, but --frames is %d; name a folder, or a pattern such as frame-####.png",
            destination->shown, range.count);
    return true;
}

typedef struct {
    PreparedRecipe prepared;
    Destination destination;
    Frames frames;
    size_t wanted;      // frames, before --resume takes any away
    Rate rate;          // at which they play
    CameraLog *cameras; // nullptr unless they are reported
    double started;
} Render;

static bool choose_frames(Render *state)
{
    Recipe *full = &state->prepared.recipe;
    const VideoFormat *video = state->destination.video;
    int64_t step = MAX(range.step, 1);
    if (video && video->fastest_rate && !recipe.fps.frames &&
        full->fps.frames > video->fastest_rate * step)
        full->fps = (Rate){ video->fastest_rate, 1 };
    state->rate = rate_make(full->fps.frames, full->fps.seconds * step);
    if (state->destination.kind == TO_ONE_PNG)
        range.count = 1;
    range.shard = output.shard;
    if (!range_complete(&range, prepared_loop_frames(&state->prepared)) ||
        !destination_can_hold(&state->destination, range_last(range)))
        return false;
    range_list(range, &state->frames);
    state->wanted = state->frames.count;
    return true;
}

static bool prepare(Render *state, GeneralOptions general)
{
    PreparedRecipe *prepared = &state->prepared;
    if ((output.out && !destination_parse(&state->destination, output.out)) ||
        !prepared_load(prepared, &recipe, nullptr))
        return false;
    if (!output.out) {
        g_autofree char *folder = g_build_filename("out", prepared->scene.name, nullptr);
        state->destination = destination_folder(folder);
    }
    return options_suit(&state->destination, general) && choose_frames(state) &&
           prepared_set_up(prepared);
}

static Sink *open_sink(Render *state)
{
    const Destination *destination = &state->destination;
    if (destination->kind == TO_STREAM)
        return stream_open(&state->prepared, output.compression, output.raw);
    output.video.rate = state->rate;
    output.video.frames = state->frames.count;
    if (destination->kind == TO_VIDEO)
        return video_open(destination, &state->prepared, output.video);
    FolderRules rules = { output.resume, output.clean };
    return sequence_open(destination, &state->prepared, output.compression, rules, &state->frames);
}

static char *ffmpeg_advice(const Render *state)
{
    if (state->destination.kind != TO_SEQUENCE || range.count < 2)
        return nullptr;
    Reel reel = { range.start, range.step, range.count, state->rate };
    return video_advice(&state->destination, &state->prepared.recipe, reel,
                        state->prepared.scene.name);
}

static void report_json(const Render *state, double seconds)
{
    const Recipe *full = &state->prepared.recipe;
    g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, full->seed),
                    *fps = rate_text(full->fps);
    g_autofree char *advice = ffmpeg_advice(state);
    json_print(
        stdout,
        json_pack(
            "{s:o, s:o, s:s, s:i, s:i, s:s, s:i, s:i, s:i, s:I, s:I, s:I, s:f, s:o*, s:o*, s:o*, s:o*, s:o*}",
            "scene", json_from_text(full->scene), "out", json_from_text(state->destination.shown),
            "seed", seed, "width", full->size.width, "height", full->size.height, "fps", fps,
            "samples", full->samples, "start", range.start, "step", range.step, "frames",
            (json_int_t)state->wanted, "drawn", (json_int_t)state->frames.count, "skipped",
            (json_int_t)(state->wanted - state->frames.count), "seconds", seconds, "ffmpeg",
            advice ? json_from_text(advice) : nullptr, "stats",
            output.stats ? stats_json(state->frames.count) : nullptr, "cameras",
            camera_log_json(state->cameras), "depth_range", depth_range_json(full), "ids",
            ids_json(&state->prepared)));
}

static void report(const Render *state, GeneralOptions general)
{
    double seconds = process_clock() - state->started;
    if (general.json) {
        report_json(state, seconds);
        return;
    }
    FILE *stream = state->destination.kind == TO_STREAM ? stderr : stdout;
    if (output.stats)
        stats_print(stream, state->frames.count);
    if (general.quiet)
        return;
    g_autofree char *advice = output.watch ? nullptr : ffmpeg_advice(state),
                    *time = duration_text(seconds);
    if (advice)
        printable_line(stream, "To make a video: %s", advice);
    size_t drawn = state->frames.count, skipped = state->wanted - drawn;
    g_autofree char *kept =
        skipped ? g_strdup_printf(" (%zu already there)", skipped) : g_strdup("");
    printable_line(stream, "Rendered %zu frame%s%s in %s to %s", drawn, plural((long long)drawn),
                   kept, time, state->destination.shown);
}

static int render(GeneralOptions general)
{
    static Render state;
    state.started = process_clock();
    if (output.stats)
        stats_enable();
    guard_install(worker_options.frame_timeout);
    PreparedRecipe *prepared = &state.prepared;
    Sink *sink = prepare(&state, general) && job_prepare(prepared, worker_options, output.clean)
                     ? open_sink(&state)
                     : nullptr;
    if (!sink)
        return STATUS_TROUBLE;
    stats_lap(TIME_OUTPUT);

    const ShaderGraph *shader = prepared->scene.shader;
    if (shader && shader->note && !general.quiet)
        printable_line(stderr, "%s: %s", prepared->scene.name, shader->note);
    bool shows_progress = !general.quiet && state.frames.count > 0;
    if (shows_progress)
        printable_line(stderr, "%s: %zu frame%s at %dx%d, seed %" G_GUINT64_FORMAT,
                       prepared->scene.name, state.frames.count,
                       plural((long long)state.frames.count), prepared->recipe.size.width,
                       prepared->recipe.size.height, prepared->recipe.seed);
    state.cameras = general.json ? camera_log_new(prepared, range) : nullptr;
    bool complete = job_run(
        &(Job){ prepared, worker_options, &state.frames, sink, .shows_progress = shows_progress,
                .observe = state.cameras ? camera_log_add : nullptr, .observer = state.cameras });
    bool reader_left = sink->reader_left;
    if (!sink->close(sink, complete))
        return reader_left ? STATUS_OK : STATUS_TROUBLE;
    stats_lap(TIME_OUTPUT);
    report(&state, general);
    return STATUS_OK;
}

// Once a render has gone into the folder, the frames there are this watch's own to clear away.
static int render_again(GeneralOptions general, bool has_rendered)
{
    Destination destination = { TO_SEQUENCE, .shown = nullptr };
    if (has_rendered && (!output.out || destination_parse(&destination, output.out)))
        output.clean = destination.kind == TO_SEQUENCE;
    return render(general);
}

static int run(char **operands, GeneralOptions general)
{
    recipe.scene = operands[0];
    return output.watch ? watch(render_again, general) : render(general);
}

const Command RENDER_COMMAND = {
    "render",
    "SCENE",
    "render a scene to PNGs or video",
    "Renders SCENE: a name from `flipbook list`, a C file, a .frag or .glsl shader,\n"
    "a Shadertoy .json, or a model (.glb, .gltf, .obj, .stl, .ply, .fbx, .dae, .3mf).\n"
    "\n"
    "--out takes a folder; a pattern such as shot-####.png or shot-%04d.png; one .png;\n"
    "a .mp4, .webm, .mov, .gif, .webp or .apng, made by ffmpeg; or - for standard output.\n"
    "Defaults are in brackets.",
    { { "The picture", RECIPE_OPTIONS, &recipe },
      { "Which frames", RANGE_OPTIONS, &range },
      { "Output", OUTPUT_OPTIONS, &output },
      { "Workers", WORKER_OPTIONS, &worker_options } },
    run,
};
