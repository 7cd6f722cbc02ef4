#include "cli/stats_report.h"

#include "base/stats.h"

#include <glib.h>
#include <sys/resource.h>

static const struct {
    const char *name, *meaning;
} ROWS[STAT_COUNT] = {
    [TIME_LOADING] = { "load", "compiling and loading the scene" },
    [TIME_SETUP] = { "setup", "the scene's setup" },
    [TIME_STARTING_GL] = { "start_gl", "loading Mesa, once in each worker" },
    [TIME_STEP] = { "step", "the scene's step; every worker replays them all" },
    [TIME_DRAW] = { "draw", "the scene's draw; move unchanging meshes to setup" },
    [TIME_GEOMETRY] = { "geometry", "transforming, culling, widening strokes" },
    [TIME_RASTER] = { "raster", "filling triangles; FB_PER_VERTEX light is cheaper" },
    [TIME_RESOLVE] = { "resolve", "averaging samples; layers, filters and trails" },
    [TIME_LENS] = { "lens", "depth of field" },
    [TIME_SHADER] = { "shader", "the scene's fragment shader" },
    [TIME_OUTPUT] = { "output", "compressing and writing, or waiting for ffmpeg" },
    [COUNT_PASSES] = { "passes", nullptr },
    [COUNT_SHAPES] = { "shapes", nullptr },
    [COUNT_TRIANGLES] = { "triangles", nullptr },
    [COUNT_DRAW_CALLS] = { "draw_calls", nullptr },
};

static double per_frame(Stat stat, size_t frames)
{
    return (double)stats_total(stat) / (double)MAX(frames, 1) / (stat < TIME_UNCOUNTED ? 1e6 : 1);
}

// Of the largest child, which may be ffmpeg or the compiler.
static long peak_megabytes()
{
    struct rusage usage = {};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss / 1024;
}

void stats_print(FILE *stream, size_t frames)
{
    double total = 0;
    for (Stat stat = 0; stat < TIME_UNCOUNTED; stat++)
        total += per_frame(stat, frames);
    fputs("Milliseconds a frame, over all processes:\n", stream);
    for (Stat stat = 0; stat < TIME_UNCOUNTED; stat++) {
        double time = per_frame(stat, frames);
        if (time > 0)
            fprintf(stream, "  %-9s %9.2f %4.0f%%  %s\n", ROWS[stat].name, time, 100 * time / total,
                    ROWS[stat].meaning);
    }
    fprintf(stream, "  %-9s %9.2f\nA frame has", "total", total);
    for (Stat stat = COUNT_PASSES; stat < STAT_COUNT; stat++)
        fprintf(stream, " %s=%.0f", ROWS[stat].name, per_frame(stat, frames));
    fprintf(stream, "; the largest child process peaked at %ld MB\n", peak_megabytes());
}

json_t *stats_json(size_t frames)
{
    json_t *times = json_object(), *counts = json_object();
    for (Stat stat = 0; stat < STAT_COUNT; stat++) {
        if (ROWS[stat].name)
            json_object_set_new(stat < TIME_UNCOUNTED ? times : counts, ROWS[stat].name,
                                json_real(per_frame(stat, frames)));
    }
    return json_pack("{s:o, s:o, s:i}", "ms_per_frame", times, "per_frame", counts, "peak_mb",
                     (int)peak_megabytes());
}
