// flipbook test
#include "check/references.h"
#include "check/trial.h"
#include "cli/verdicts.h"
#include "scene/guard.h"

typedef struct {
    bool update, prune;
    const char *filter, *out;
} Wishes;

static Wishes wishes;
static Criteria criteria = CRITERIA_DEFAULT;
static WorkerOptions worker_options;

#define FIELD(name) offsetof(Wishes, name)

static const Option SUITE_OPTIONS[] = {
    { "--update", NULL, &OPTION_FLAG, FIELD(update),
      .help = "make each failing frame its own reference" },
    { "--prune", NULL, &OPTION_FLAG, FIELD(prune),
      .help = "remove the references that no case has" },
    { "--filter", "GLOB", &OPTION_TEXT, FIELD(filter), .help = "only the cases whose names match" },
    { "--out", "DIR", &OPTION_TEXT, FIELD(out),
      "where failing frames are kept (out/failures/SUITE/)", .letter = 'o' },
    { 0 },
};

static bool test(const Suite *suite, Manner manner, Results *results)
{
    if (wishes.prune && wishes.filter)
        return fail("--prune needs the whole suite, so it cannot go with --filter");
    g_autofree char *failures =
        wishes.out ? g_strdup(wishes.out) : g_build_filename("out", "failures", suite->name, NULL);
    Trial trial = { suite,    &criteria,     worker_options, wishes.filter,
                    failures, wishes.update, !manner.quiet };
    if (!criteria_prepare(&criteria) || !trial_run(&trial, results) ||
        (wishes.update && !references_update(results)))
        return false;
    if (!wishes.filter)
        results->orphans = references_find_orphans(suite);
    return !wishes.prune || references_prune(results->orphans);
}

static int run(char **operands, Manner manner)
{
    guard_install(worker_options.frame_timeout);
    g_auto(Suite) suite = { 0 };
    Results results = { .title = operands[0] };
    if (!suite_read(&suite, operands[0]) || !test(&suite, manner, &results)) {
        results_free(&results);
        return STATUS_TROUBLE;
    }
    return verdicts_announce(&results, &criteria, manner, wishes.prune);
}

const Command TEST_COMMAND = {
    "test",
    "SUITE",
    "check a suite's cases against their references",
    "Renders each case of SUITE and compares it with its reference. A suite has one case a line:\n"
    "\n"
    "    NAME SCENE [render options]    # one frame, unless --frames says more\n"
    "\n"
    "Paths in it start from its folder. The references of my.suite are golden/my/NAME/00000.png\n"
    "and so on, beside it. --update makes them; look at them before you commit them.",
    { { "The suite", SUITE_OPTIONS, &wishes },
      { "Judging", CRITERIA_OPTIONS, &criteria },
      { "Workers", WORKER_OPTIONS, &worker_options } },
    run,
};
