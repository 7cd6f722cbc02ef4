#include "check/suite_run.h"

#include "base/shell.h"
#include "check/describe.h"
#include "job/capacity.h"
#include "job/pool.h"
#include "job/progress.h"

typedef struct {
    const SuiteOptions *options;
    CaseOptions case_options; // with each case's share of the workers
    ARRAY(CaseRun) runs;
    GHashTable *failure_folders; // owns them
    Results *results;
    Progress progress;
} SuiteRun;

// Each suite gets its own, even where two have one name.
static const char *choose_failure_folder(SuiteRun *self, const Suite *suite)
{
    const char *out = self->options->out;
    g_autofree char *plain =
        out && self->options->suite_count == 1
            ? g_strdup(out)
            : g_build_filename(out ? out : "out/failures", suite->name, nullptr);
    char *folder = g_strdup(plain);
    for (int number = 2; g_hash_table_contains(self->failure_folders, folder); number++) {
        g_free(folder);
        folder = g_strdup_printf("%s-%d", plain, number);
    }
    g_hash_table_add(self->failure_folders, folder);
    return folder;
}

static bool list_cases(SuiteRun *self)
{
    const SuiteOptions *options = self->options;
    for (const Suite *suite = options->suites; suite < options->suites + options->suite_count;
         suite++) {
        const char *failures = choose_failure_folder(self, suite);
        array_each (item, &suite->cases) {
            int64_t first_picture_id = (int64_t)self->runs.count * (SUITE_LAST_FRAME + 1);
            if (case_matches(item, options->filter))
                array_push(&self->runs, (CaseRun){ suite, item, failures, first_picture_id });
        }
    }
    return self->runs.count > 0 ||
           fail("--filter %s matches no case in %s", options->filter, self->results->title);
}

static bool work(void *context, int64_t task, Bytes *record)
{
    const SuiteRun *self = context;
    return case_run(&self->runs.items[task], &self->case_options, record);
}

static char *accept_command(const SuiteRun *self, const CaseRun *run)
{
    g_autoptr(GString) glob = g_string_new("");
    for (const char *at = run->item->name; *at; at++)
        g_string_append_printf(glob, strchr("*?[", *at) ? "\\%c" : "%c", *at);
    GString *command = g_string_new("flipbook test");
    shell_add_path(command, run->suite->path);
    g_string_append(command, " --update --filter");
    shell_add_word(command, glob->str);
    // Under another tolerance the frame might pass, and then it would not be updated.
    if (!tolerance_is_default(self->case_options.criteria->tolerance))
        shell_add_word(command, "--exact");
    return g_string_free(command, false);
}

static char *result_message(const SuiteRun *self, const CaseRun *run, const Judgement *judgement)
{
    char *message = judgement_describe(judgement);
    int revision = judgement->sides[EXPECTED].revision;
    if (judgement->verdict != VERDICT_DIFFERENT || self->case_options.will_update || !revision ||
        revision >= PICTURE_REVISION)
        return message;
    GString *text = g_string_new(message);
    g_free(message);
    g_string_append(text, "; if the new pictures look right, accept them all with: flipbook test");
    shell_add_path(text, run->suite->path);
    g_string_append(text, " --update");
    return g_string_free(text, false);
}

static void add_result(SuiteRun *self, const CaseRun *run, Result result)
{
    result.suite = self->options->suite_count > 1 ? run->suite->path : nullptr;
    result.group = result.suite ? g_strconcat(result.suite, "/", run->item->name, nullptr)
                                : g_strdup(run->item->name);
    array_push(&self->results->all, result);
}

static bool collect(void *context, int64_t task, const Bytes *record)
{
    SuiteRun *self = context;
    const CaseRun *run = &self->runs.items[task];
    const Case *item = run->item;
    int frame = item->range.start;
    for (size_t at = 0; at < record->count; frame += item->range.step) {
        Result result = { .name = g_strdup_printf("%05d.png", frame),
                          .expected = case_frame_path(run->suite->references, item, frame, ""),
                          .picture_id = run->first_picture_id + frame };
        memcpy(&result.judgement, record->items + at, sizeof result.judgement);
        at += sizeof result.judgement;
        result.message = result_message(self, run, &result.judgement);
        if (!verdict_passes(result.judgement.verdict)) {
            result.reproduce = g_strdup((const char *)record->items + at);
            at += strlen(result.reproduce) + 1;
            result.accept = accept_command(self, run);
            result.actual = case_frame_path(run->failures, item, frame, ".actual");
            if (result.judgement.difference.differing && !self->case_options.will_update)
                result.diff = case_frame_path(run->failures, item, frame, ".diff");
        }
        add_result(self, run, result);
    }
    progress_update(&self->progress, (double)task + 1);
    return true;
}

static void recover(void *context, int64_t task)
{
    SuiteRun *self = context;
    const CaseRun *run = &self->runs.items[task];
    fail_within("%s:%d", run->suite->path, run->item->line);
    add_result(self, run, result_for_trouble(""));
}

// Short cases run side by side. Where a few long ones hold the work, each gets several workers.
static int workers_for_each_case(const SuiteRun *self, int workers)
{
    int64_t frames = 0, longest = 0;
    array_each (run, &self->runs) {
        frames += run->item->range.count;
        longest = MAX(longest, run->item->range.count);
    }
    return (int)CLAMP((workers * longest + frames - 1) / MAX(frames, 1), 1, workers);
}

static bool run_cases(SuiteRun *self)
{
    const SuiteOptions *options = self->options;
    WorkerOptions *each = &self->case_options.workers;
    int workers = capacity_for_pictures(each->jobs);
    each->jobs = workers_for_each_case(self, workers);
    const char *label = options->suite_count == 1 ? options->suites->name : "test";
    self->progress = progress_start(options->shows_progress ? label : nullptr, "cases",
                                    (double)self->runs.count);
    bool ok =
        gl_load(each->backend, false) && // once, for all the cases
        pool_run(&(Pool){ (int64_t)self->runs.count, workers / each->jobs, .isolates_tasks = true,
                          .context = self, .work = work, .collect = collect, .recover = recover });
    progress_clear(&self->progress);
    return ok;
}

bool suites_run(const SuiteOptions *options, Results *results)
{
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    SuiteRun self = { options, options->cases, .failure_folders = folders, .results = results };
    bool ok = list_cases(&self) && run_cases(&self);
    array_free(&self.runs);
    return ok;
}
