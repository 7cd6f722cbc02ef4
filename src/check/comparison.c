#include "check/comparison.h"

#include "base/draft.h"
#include "base/error.h"
#include "base/file.h"
#include "check/describe.h"
#include "check/pairs.h"
#include "check/provenance.h"
#include "job/capacity.h"
#include "job/pool.h"
#include "job/progress.h"

typedef struct {
    const Comparison *comparison;
    const Report *report; // or nullptr
    FilePairs files;
    Mask mask;
    Picture pictures[2]; // each worker's memory
    Results *results;
    Progress progress;
} ComparisonRun;

static bool wants_diff(const ComparisonRun *self, const Judgement *judgement)
{
    return self->comparison->diff && judgement->verdict <= VERDICT_DIFFERENT;
}

static bool work(void *context, int64_t task, Bytes *result)
{
    ComparisonRun *self = context;
    const FilePair *files = &self->files.items[task];
    PicturePair pair = { .tolerance = self->comparison->criteria->tolerance, .mask = &self->mask };
    for (int side = EXPECTED; side <= ACTUAL; side++) {
        if (files->paths[side] && !picture_open(&self->pictures[side], files->paths[side]))
            return false;
        pair.sides[side] = files->paths[side] ? &self->pictures[side] : nullptr;
    }
    Judgement judgement;
    if (!judge(&pair, &judgement))
        return false;
    array_append(result, &judgement, sizeof judgement);

    g_auto(Bytes) heat_map = {};
    if ((wants_diff(self, &judgement) || (self->report && judgement.difference.differing)) &&
        !judge_heat_map(&pair, &judgement, &heat_map))
        return false;
    return (!wants_diff(self, &judgement) ||
            write_our_picture(self->comparison->diff, &heat_map)) &&
           (!self->report || report_add_pictures(self->report, task, &pair, &judgement, &heat_map));
}

static void add_result(ComparisonRun *self, int64_t task, Result result)
{
    const FilePair *files = &self->files.items[task];
    const char *slash = strrchr(files->name, '/');
    result.group = g_strndup(files->name, slash ? (size_t)(slash - files->name) : 0);
    result.name = g_strdup(slash ? slash + 1 : files->name);
    result.expected = g_strdup(files->paths[EXPECTED]);
    result.actual = g_strdup(files->paths[ACTUAL]);
    result.diff = wants_diff(self, &result.judgement) ? g_strdup(self->comparison->diff) : nullptr;
    result.picture_id = task;
    array_push(&self->results->all, result);
    progress_update(&self->progress, (double)task + 1);
}

static bool collect(void *context, int64_t task, const Bytes *bytes)
{
    Result result = {};
    memcpy(&result.judgement, bytes->items, sizeof result.judgement);
    result.message = judgement_describe(&result.judgement);
    add_result(context, task, result);
    return true;
}

static void recover(void *context, int64_t task)
{
    add_result(context, task, result_for_trouble(nullptr));
}

static bool prepare_diff(const Comparison *comparison)
{
    const char *diff = comparison->diff;
    if (is_folder(comparison->roots[EXPECTED]))
        return fail("--diff is for one pair of pictures; for folders, use --report");
    if (!path_has_extension(diff, ".png"))
        return fail("--diff %s: a heat map is a PNG, so end its name with .png", diff);
    // A pair of two sizes has none, and an earlier one must not stand in for it.
    return draft_prepare_for(diff) && (!is_our_result(diff) || file_remove(diff));
}

static bool prepare(ComparisonRun *self)
{
    const Comparison *comparison = self->comparison;
    g_autofree char *skipped = self->report ? report_pictures_folder(self->report) : nullptr;
    criteria_protect(comparison->criteria);
    return (!self->report || report_withdraw(self->report)) &&
           pairs_find(comparison->roots, skipped, &self->files) &&
           criteria_add_to_mask(comparison->criteria, &self->mask) &&
           (!comparison->diff || prepare_diff(comparison)) &&
           reporting_prepare(comparison->reporting);
}

bool comparison_run(const Comparison *comparison, Results *results)
{
    ComparisonRun self = { comparison, reporting_report(comparison->reporting),
                           .results = results };
    bool ok = prepare(&self);
    self.progress = progress_start(comparison->shows_progress ? "compare" : nullptr, "pairs",
                                   (double)self.files.count);
    ok = ok && pool_run(&(Pool){ (int64_t)self.files.count, capacity_for_pictures(comparison->jobs),
                                 .context = &self, .work = work, .collect = collect,
                                 .recover = recover });
    progress_clear(&self.progress);
    pairs_free(&self.files);
    mask_free(&self.mask);
    return ok;
}
