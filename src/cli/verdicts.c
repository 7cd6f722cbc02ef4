#include "cli/verdicts.h"

#include "base/error.h"
#include "base/json.h"
#include "base/printable.h"
#include "check/describe.h"

enum { MOST_SHOWN_IN_GROUP = 10 };

static void print_detail(const char *label, const char *value)
{
    if (value)
        printable_line(stdout, "  %-10s %s", label, value);
}

static void print_result(const Result *result)
{
    Verdict verdict = result->judgement.verdict;
    const char *label = verdict_passes(verdict)      ? verdict_name(verdict)
                        : verdict == VERDICT_TROUBLE ? "ERROR"
                                                     : "FAIL";
    g_autofree char *name = result_full_name(result);
    g_auto(GStrv) log = g_strsplit(result->log ? result->log : "", "\n", -1);
    printable_line(stdout, "%s %s: %s", label, name, result->message);
    for (char **line = log; *line; line++)
        printable_line(stdout, "  %s", *line);
    if (!result->accept)
        return;
    print_detail("expected:", result->expected);
    print_detail("actual:", result->actual);
    print_detail("diff:", result->diff);
    print_detail("reproduce:", result->reproduce);
    print_detail("accept:", result->accept);
}

static void print_results(const Results *results, GeneralOptions general)
{
    size_t shown = 0;
    array_each (result, &results->all) {
        Verdict verdict = result->judgement.verdict;
        bool is_news = verdict == VERDICT_UPDATED || results->all.count == 1;
        if ((!verdict_passes(verdict) || (is_news && !general.quiet)) &&
            (verdict == VERDICT_TROUBLE || shown++ < MOST_SHOWN_IN_GROUP))
            print_result(result);
        if (result < array_last(&results->all) && g_str_equal(result[1].group, result->group))
            continue;
        if (shown > MOST_SHOWN_IN_GROUP)
            printable_line(stdout, "... and %zu more%s%s; --report and --json have them all",
                           shown - MOST_SHOWN_IN_GROUP, *result->group ? " in " : "",
                           result->group);
        shown = 0;
    }
}

static void print_summary(const Results *results, const Reporting *reporting)
{
    for (guint i = 0; results->orphans && i < results->orphans->len; i++) {
        const char *path = results->orphans->pdata[i];
        if (results->orphans_fate == ORPHANS_REMOVED)
            printable_line(stdout, "removed %s", path);
        else
            printable_line(stdout, "orphan %s: no case has it; %s", path,
                           results->orphans_fate == ORPHANS_SPARED
                               ? "not pruned, as some cases failed"
                               : "--prune removes it");
    }
    if (reporting->report.folder) {
        g_autofree char *page = g_build_filename(reporting->report.folder, "index.html", nullptr);
        printable_line(stdout, "Report: %s", page);
    }
    size_t failed = results_count_failed(results);
    printf("%zu passed, %zu failed\n", results->all.count - failed, failed);
}

int verdicts_announce(const Results *results, const Reporting *reporting, GeneralOptions general)
{
    int status = reporting_conclude(reporting, results);
    if (general.json) {
        json_print(stdout, results_json(results));
    } else {
        print_results(results, general);
        if (!general.quiet)
            print_summary(results, reporting);
    }
    fflush(stdout);
    return status;
}
