// flipbook compare
#include "base/error.h"
#include "check/comparison.h"
#include "cli/verdicts.h"
#include "job/capacity.h"

static Criteria criteria = CRITERIA_DEFAULT;
static int jobs;

static const Option JOBS_OPTIONS[] = {
    { "--jobs", "N", &OPTION_INTEGER, 0, "workers (as many as cores and memory allow)", 'j',
      .min = 1, .max = MAX_JOBS },
    { 0 },
};

static int run(char **operands, Manner manner)
{
    g_autofree char *title = g_strdup_printf("%s against %s", operands[1], operands[0]);
    Results results = { .title = title };
    if (!criteria_prepare(&criteria) ||
        !comparison_run(operands[0], operands[1], &criteria, jobs, !manner.quiet, &results)) {
        results_free(&results);
        return STATUS_TROUBLE;
    }
    return verdicts_announce(&results, &criteria, manner, false);
}

const Command COMPARE_COMMAND = {
    "compare",
    "EXPECTED ACTUAL",
    "compare two PNGs or two folders",
    "Compares two PNGs, or the PNGs in two folders and their subfolders. They may come from any program.\n"
    "The default tolerance allows what another processor's rounding does, and no more.\n"
    "The exit status is 0 if all match, 1 if any differs or is missing, and 2 for trouble.",
    { { "Judging", CRITERIA_OPTIONS, &criteria }, { "Workers", JOBS_OPTIONS, &jobs } },
    run,
};
