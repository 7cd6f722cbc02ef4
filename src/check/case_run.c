#include "check/case_run.h"

#include "base/draft.h"
#include "base/file.h"
#include "base/protect.h"
#include "check/provenance.h"
#include "output/frame_png.h"

#include <errno.h>
#include <unistd.h>

typedef struct {
    Sink sink;
    const CaseRun *run;
    const CaseOptions *options;
    const Mask *mask;
    Bytes *record;
} JudgingSink;

static bool keep_failure(const JudgingSink *self, const Band *band, Bytes *png,
                         const Bytes *heat_map)
{
    const CaseRun *run = self->run;
    g_autofree char *actual = case_frame_path(run->failures, run->item, band->frame, ".actual");
    g_autofree char *diff = case_frame_path(run->failures, run->item, band->frame, ".diff");
    if (self->options->will_update) { // it is going into a repository
        png->count = 0;
        frame_png_encode(self->sink.prepared, COMPRESSION_SMALL, band, png);
    }
    return folder_make_for(actual) && file_replace(actual, png->items, png->count) &&
           (heat_map->count == 0 || self->options->will_update ||
            write_our_picture(diff, heat_map));
}

// Leaves the expected side out of the pair if there is no reference, or none worth keeping.
static bool judge_reference(const JudgingSink *self, PicturePair *pair, const char *path,
                            Judgement *judgement)
{
    bool will_update = self->options->will_update;
    bool is_missing = access(path, F_OK) != 0 && errno == ENOENT;
    if (is_missing || !picture_open(pair->sides[EXPECTED], path) || !judge(pair, judgement)) {
        pair->sides[EXPECTED] = nullptr;
        if ((!is_missing && !will_update) || !judge(pair, judgement))
            return false;
    }
    if (!will_update || verdict_passes(judgement->verdict))
        protect_input(path);
    return true;
}

static bool judge_frame(Sink *sink, const Band *band, Bytes *result)
{
    const JudgingSink *self = (JudgingSink *)sink;
    const CaseRun *run = self->run;
    const Report *report = self->options->report;
    g_autofree char *path = case_frame_path(run->suite->references, run->item, band->frame, "");
    g_auto(Picture) reference = {}, actual = {};
    PicturePair pair = { { &reference, &actual },
                         criteria_tolerance(self->options->criteria, &run->item->criteria),
                         self->mask };
    Judgement judgement;
    frame_png_encode(sink->prepared, COMPRESSION_FAST, band, &actual.png.bytes);
    if (!picture_parse(&actual, "the new frame") || !judge_reference(self, &pair, path, &judgement))
        return false;
    array_append(result, &judgement, sizeof judgement);

    bool passes = verdict_passes(judgement.verdict);
    g_auto(Bytes) heat_map = {};
    if (judgement.difference.differing && (report || !passes) &&
        !judge_heat_map(&pair, &judgement, &heat_map))
        return false;
    if (report && !report_add_pictures(report, run->first_picture_id + band->frame, &pair,
                                       &judgement, &heat_map))
        return false;
    if (passes)
        return true;
    g_autofree char *command = recipe_command(&sink->prepared->recipe, band->frame);
    array_append(result, command, strlen(command) + 1);
    return keep_failure(self, band, &actual.png.bytes, &heat_map);
}

static bool add_to_record(Sink *sink, const Band *, const Bytes *result)
{
    array_append(((JudgingSink *)sink)->record, result->items, result->count);
    return true;
}

static void forget_failures(const CaseRun *run)
{
    g_autofree char *folder = g_build_filename(run->failures, run->item->name, nullptr);
    g_autoptr(GPtrArray) names = folder_list(folder);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], nullptr);
        if (g_regex_match_simple("^\\d{5}\\.(actual|diff)\\.png$", names->pdata[i], G_REGEX_RAW,
                                 0) &&
            is_our_picture(path))
            file_remove(path);
    }
    rmdir(folder);
}

// A mask that does not fit is the case's fault, and must not pass for a damaged reference.
static bool load_mask(const CaseRun *run, const CaseOptions *options, Size size, Mask *mask)
{
    g_auto(Bytes) ignored = {};
    int64_t count = 0;
    return criteria_add_to_mask(options->criteria, mask) &&
           criteria_add_to_mask(&run->item->criteria, mask) &&
           mask_apply(mask, size, &ignored, &count);
}

bool case_run(const CaseRun *run, const CaseOptions *options, Bytes *record)
{
    static PreparedRecipe prepared; // it lasts as long as the process
    g_auto(Mask) mask = {};
    if (!prepared_load(&prepared, &run->item->recipe, run->suite->folder) ||
        !prepared_set_up(&prepared))
        return false;
    forget_failures(run); // only now, as the scene may have loaded one of them
    if (!load_mask(run, options, prepared.recipe.size, &mask) ||
        !job_prepare(&prepared, options->workers, false))
        return false;
    Frames frames = {};
    range_list(run->item->range, &frames);
    JudgingSink sink = {
        { &prepared, judge_frame, .collect = add_to_record }, run, options, &mask, record
    };
    bool ok = job_run(
        &(Job){ &prepared, options->workers, &frames, &sink.sink, .wants_whole_frames = true });
    array_free(&frames);
    return ok;
}
