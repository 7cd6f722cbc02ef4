// flipbook test
#include "base/file.h"
#include "check/references.h"
#include "check/suite_run.h"
#include "cli/verdicts.h"
#include "scene/guard.h"

typedef struct {
    bool update, prune;
    const char *filter, *out;
} TestOptions;

static TestOptions options;
static Criteria criteria = CRITERIA_DEFAULT;
static Reporting reporting;
static WorkerOptions worker_options;

#define FIELD(name) offsetof(TestOptions, name)

static const Option SUITE_OPTIONS[] = {
    { "--update", nullptr, &OPTION_FLAG, FIELD(update),
      .help = "accept each failing frame as the new reference" },
    { "--prune", nullptr, &OPTION_FLAG, FIELD(prune),
      .help = "remove references that no case uses, if all cases pass" },
    { "--filter", "GLOB", &OPTION_TEXT, FIELD(filter), .help = "only the cases whose names match" },
    { "--out", "DIR", &OPTION_TEXT, FIELD(out),
      "where failing frames are kept (out/failures/SUITE/)", .letter = 'o' },
    {},
};

typedef ARRAY(Suite) Suites;

// A link to it from another folder, or under another name, has references of its own.
static bool is_same_suite(const Suite *suite, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = suite_name(path);
    return g_str_equal(suite->name, name) && is_same_file(suite->path, path) &&
           is_same_file(suite->folder, folder);
}

static bool read_suites(char **paths, Suites *suites)
{
    for (; *paths; paths++) {
        bool is_repeat = false;
        array_each (suite, suites)
            is_repeat |= is_same_suite(suite, *paths);
        if (is_repeat)
            continue;
        array_push(suites, (Suite){});
        if (!suite_read(array_last(suites), *paths) ||
            (options.update && !references_allow_update(array_last(suites), options.filter)))
            return false;
    }
    return true;
}

static bool test(const Suites *suites, GeneralOptions general, Results *results)
{
    if (options.prune && options.filter)
        return fail("--prune needs the whole suite, so it cannot go with --filter");
    if (!criteria_complete(&criteria, nullptr))
        return false;
    criteria_protect(&criteria);
    CaseOptions cases = { &criteria, reporting_report(&reporting), worker_options, options.update };
    if (!reporting_prepare(&reporting) ||
        !suites_run(&(SuiteOptions){ suites->items, suites->count, options.filter, options.out,
                                     cases, !general.quiet },
                    results) ||
        (options.update && !references_update(results)))
        return false;
    if (!options.filter)
        results->orphans = references_find_orphans(suites->items, suites->count);
    // A case that was renamed fails for want of a reference, and its old one is the only one.
    if (options.prune)
        results->orphans_fate = results_count_failed(results) ? ORPHANS_SPARED : ORPHANS_REMOVED;
    return results->orphans_fate != ORPHANS_REMOVED || references_prune(results->orphans);
}

static int run(char **operands, GeneralOptions general)
{
    guard_install(worker_options.frame_timeout);
    g_autofree char *title = g_strjoinv(", ", operands);
    g_auto(Results) results = { .title = title };
    Suites suites = {};
    int status = read_suites(operands, &suites) && test(&suites, general, &results)
                     ? verdicts_announce(&results, &reporting, general)
                     : STATUS_TROUBLE;
    array_each (suite, &suites)
        suite_free(suite);
    array_free(&suites);
    return status;
}

const Command TEST_COMMAND = {
    "test",
    "SUITE...",
    "render suites and compare them with references",
    "Renders each case of each SUITE and compares it with its reference. A suite has one case a line:\n"
    "\n"
    "    NAME SCENE [options]    # one frame, unless --frames says more\n"
    "\n"
    "The options are render's for the picture and its frames, and those under Judging here.\n"
    "Paths in it start from its folder. The references of my.suite are golden/my/NAME/00000.png\n"
    "and so on, beside it. --update makes them; look at them before you commit them.",
    { { "The suite", SUITE_OPTIONS, &options },
      { "Judging", CRITERIA_OPTIONS, &criteria },
      { "Reports", REPORTING_OPTIONS, &reporting },
      { "Workers", WORKER_OPTIONS, &worker_options } },
    run,
};
