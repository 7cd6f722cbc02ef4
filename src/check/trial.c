#include "check/trial.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/shell.h"
#include "check/report.h"
#include "job/capacity.h"
#include "job/pool.h"
#include "job/progress.h"
#include "output/frame_png.h"

#include <errno.h>
#include <fnmatch.h>
#include <unistd.h>

typedef struct {
    const Trial *trial;
    ARRAY(const Case *) cases;
    WorkerOptions worker_options; // for each case
    Results *results;
    Progress progress;
} Docket;

static int64_t picture_id(const Case *item, int frame)
{
    return (int64_t)item->line * (SUITE_LAST_FRAME + 1) + frame;
}

// ---- A case, in a process of its own with workers of its own ----

// Its record is a Judgement for each frame and then, if that failed, the command that reproduces
// it.
typedef struct {
    Sink sink;
    const Trial *trial;
    const Case *item;
    Bytes *record;
} Examiner;

static bool keep_failure(const Examiner *examiner, const Band *band, Bytes *png,
                         const Bytes *heat_map)
{
    const Trial *trial = examiner->trial;
    g_autofree char *actual =
        case_frame_path(trial->failures, examiner->item, band->frame, ".actual");
    g_autofree char *diff = case_frame_path(trial->failures, examiner->item, band->frame, ".diff");
    if (trial->will_update) { // it is going into a repository
        png->count = 0;
        frame_png_encode(examiner->sink.prepared, COMPRESSION_SMALL, band, png);
    }
    return folder_make_for(actual) && file_replace(actual, png->items, png->count) &&
           (heat_map->count == 0 || trial->will_update ||
            file_replace(diff, heat_map->items, heat_map->count));
}

static bool examine(Sink *sink, const Band *band, Bytes *result)
{
    const Examiner *examiner = (Examiner *)sink;
    const Trial *trial = examiner->trial;
    const char *report = trial->criteria->report;
    g_autofree char *path =
        case_frame_path(trial->suite->references, examiner->item, band->frame, "");
    g_auto(PngFile) reference = { 0 }, actual = { 0 };
    g_auto(Bytes) heat_map = { 0 };
    frame_png_encode(sink->prepared, COMPRESSION_FAST, band, &actual.bytes);
    if (!png_file_parse(&actual, "the new frame"))
        return false;

    Judgement judgement;
    const PngFile *expected = &reference;
    bool is_missing = access(path, F_OK) != 0 && errno == ENOENT;
    if (is_missing || !png_file_open(&reference, path) ||
        !judge(expected, &actual, trial->criteria->tolerance, &judgement, &heat_map)) {
        expected = NULL;
        if ((!is_missing && !trial->will_update) ||
            !judge(expected, &actual, trial->criteria->tolerance, &judgement, NULL))
            return false;
    }
    array_append(result, &judgement, sizeof judgement);
    if (report && !report_add_pictures(report, picture_id(examiner->item, band->frame), &judgement,
                                       expected, &actual, &heat_map))
        return false;
    if (verdict_passes(judgement.verdict))
        return true;
    g_autofree char *command = recipe_command(&sink->prepared->recipe, band->frame);
    array_append(result, command, strlen(command) + 1);
    return keep_failure(examiner, band, &actual.bytes, &heat_map);
}

static bool add_to_record(Sink *sink, G_GNUC_UNUSED const Band *band, const Bytes *result)
{
    array_append(((Examiner *)sink)->record, result->items, result->count);
    return true;
}

static void forget_failures(const Trial *trial, const Case *item)
{
    g_autofree char *folder = g_build_filename(trial->failures, item->name, NULL);
    g_autoptr(GPtrArray) names = folder_list(folder);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_regex_match_simple("^\\d{5}\\.(actual|diff)\\.png$", names->pdata[i], G_REGEX_RAW, 0))
            unlink(path);
    }
    rmdir(folder);
}

static bool try_case(void *context, int64_t task, Bytes *record)
{
    const Docket *docket = context;
    const Case *item = docket->cases.items[task];
    static PreparedRecipe prepared;
    static Frames frames;
    range_list(item->range, &frames);
    forget_failures(docket->trial, item);
    Examiner examiner = {
        { &prepared, examine, .collect = add_to_record }, docket->trial, item, record
    };
    return prepared_load(&prepared, &item->recipe, docket->trial->suite->folder) &&
           prepared_set_up(&prepared) && job_prepare(&prepared, docket->worker_options, false) &&
           job_run(&(Job){ &prepared, docket->worker_options, &frames, &examiner.sink,
                           .wants_whole_frames = true });
}

// ---- The suite ----

static char *accept_command(const Trial *trial, const Case *item)
{
    g_autoptr(GString) glob = g_string_new("");
    for (const char *at = item->name; *at; at++)
        g_string_append_printf(glob, strchr("*?[", *at) ? "\\%c" : "%c", *at);
    GString *command = g_string_new("flipbook test");
    text_add_path(command, trial->suite->path);
    g_string_append(command, " --update --filter");
    text_add_word(command, glob->str);
    // Under another tolerance the frame might pass, and then it would not be updated.
    if (!tolerance_equal(trial->criteria->tolerance, (Tolerance)TOLERANCE_DEFAULT))
        text_add_word(command, "--exact");
    return g_string_free(command, false);
}

static bool collect(void *context, int64_t task, const Bytes *record)
{
    Docket *docket = context;
    const Trial *trial = docket->trial;
    const Case *item = docket->cases.items[task];
    int frame = item->range.start;
    for (size_t at = 0; at < record->count; frame += item->range.step) {
        Result result = { g_strdup(item->name), g_strdup_printf("%05d.png", frame),
                          .expected = case_frame_path(trial->suite->references, item, frame, ""),
                          .picture_id = picture_id(item, frame) };
        memcpy(&result.judgement, record->items + at, sizeof result.judgement);
        at += sizeof result.judgement;
        result.message = judgement_describe(&result.judgement, trial->criteria->tolerance);
        if (!verdict_passes(result.judgement.verdict)) {
            result.reproduce = g_strdup((const char *)record->items + at);
            at += strlen(result.reproduce) + 1;
            result.accept = accept_command(trial, item);
            result.actual = case_frame_path(trial->failures, item, frame, ".actual");
            if (result.judgement.difference.differing && !trial->will_update)
                result.diff = case_frame_path(trial->failures, item, frame, ".diff");
        }
        array_push(&docket->results->all, result);
    }
    progress_update(&docket->progress, (double)task + 1);
    return true;
}

static void recover(void *context, int64_t task)
{
    Docket *docket = context;
    const Case *item = docket->cases.items[task];
    fail_within("%s:%d", docket->trial->suite->path, item->line);
    array_push(&docket->results->all, result_for_trouble(item->name, ""));
}

bool trial_run(const Trial *trial, Results *results)
{
    enum { BYTES_EACH = 256 << 20 };
    Docket docket = { trial, .worker_options = trial->worker_options, .results = results };
    int64_t frames = 0, longest = 0;
    array_each (item, &trial->suite->cases) {
        if (trial->filter && fnmatch(trial->filter, item->name, 0) != 0)
            continue;
        array_push(&docket.cases, item);
        frames += item->range.count;
        longest = MAX(longest, item->range.count);
    }
    if (frames == 0)
        return fail("--filter %s matches no case in %s", trial->filter, trial->suite->path);

    // Short cases run side by side. Where a few long ones hold the work, each gets several workers.
    int workers =
        trial->worker_options.jobs ? trial->worker_options.jobs : capacity_workers(BYTES_EACH);
    docket.worker_options.jobs = (int)CLAMP((workers * longest + frames - 1) / frames, 1, workers);
    docket.progress = progress_start(trial->shows_progress ? trial->suite->name : NULL, "cases",
                                     (double)docket.cases.count);
    bool ok = gl_load(trial->worker_options.backend, false) && // once, for all the cases
              pool_run(&(Pool){ (int64_t)docket.cases.count, workers / docket.worker_options.jobs,
                                .isolates_tasks = true, .context = &docket, .work = try_case,
                                .collect = collect, .recover = recover });
    progress_clear(&docket.progress);
    array_free(&docket.cases);
    return ok;
}
