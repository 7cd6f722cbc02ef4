#include "check/reporting.h"

#include "base/error.h"
#include "check/junit.h"

const Option REPORTING_OPTIONS[] = {
    { "--report", "DIR", &OPTION_TEXT, offsetof(Reporting, report.folder),
      .help = "write DIR/index.html, to look at the differences" },
    { "--junit", "FILE", &OPTION_TEXT, offsetof(Reporting, junit),
      .help = "write the results as JUnit XML" },
    {},
};

bool reporting_prepare(Reporting *reporting)
{
    return (!reporting->junit || junit_prepare(reporting->junit)) &&
           (!reporting->report.folder || report_prepare(&reporting->report));
}

int reporting_conclude(const Reporting *reporting, const Results *results)
{
    if ((reporting->report.folder && !report_write(&reporting->report, results)) ||
        (reporting->junit && !junit_write(reporting->junit, results)))
        return STATUS_TROUBLE;
    array_each (result, &results->all) {
        if (result->judgement.verdict == VERDICT_TROUBLE) {
            fail("%s", result->message);
            return STATUS_TROUBLE;
        }
    }
    return results_count_failed(results) ? STATUS_DIFFERENT : STATUS_OK;
}
