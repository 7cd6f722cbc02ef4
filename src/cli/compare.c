// flipbook compare
#include "base/error.h"
#include "check/comparison.h"
#include "cli/verdicts.h"
#include "job/capacity.h"

static Criteria criteria = CRITERIA_DEFAULT;
static Reporting reporting;
static Comparison comparison = { .criteria = &criteria, .reporting = &reporting };

static const Option COMPARE_OPTIONS[] = {
    { "--diff", "FILE.png", &OPTION_TEXT, offsetof(Comparison, diff),
      .help = "write the heat map of one pair" },
    { "--jobs", "N", &OPTION_INTEGER, offsetof(Comparison, jobs),
      "workers (as many as cores and memory allow)", 'j', .min = 1, .max = MAX_JOBS },
    {},
};

static int run(char **operands, GeneralOptions general)
{
    g_autofree char *title = g_strdup_printf("%s against %s", operands[ACTUAL], operands[EXPECTED]);
    g_auto(Results) results = { .title = title };
    comparison.roots[EXPECTED] = operands[EXPECTED];
    comparison.roots[ACTUAL] = operands[ACTUAL];
    comparison.shows_progress = !general.quiet;
    if (!criteria_complete(&criteria, nullptr) || !comparison_run(&comparison, &results))
        return STATUS_TROUBLE;
    return verdicts_announce(&results, &reporting, general);
}

const Command COMPARE_COMMAND = {
    "compare",
    "EXPECTED ACTUAL",
    "compare two pictures or two folders",
    "Compares two pictures, or those in two folders and their subfolders. They may be PNG, JPEG or WebP,\n"
    "still or animated, from any program.\n"
    "The default tolerance allows for rounding on another processor, and nothing else.\n"
    "The exit status is 0 if all match, 1 if any differs or is missing, and 2 for an error.",
    { { "Judging", CRITERIA_OPTIONS, &criteria },
      { "Reports", REPORTING_OPTIONS, &reporting },
      { "The comparison", COMPARE_OPTIONS, &comparison } },
    run,
};
