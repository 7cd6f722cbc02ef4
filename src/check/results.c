#include "check/results.h"

#include "base/draft.h"
#include "base/error.h"
#include "base/json.h"
#include "check/junit.h"
#include "check/report.h"

#include <math.h>

#define FIELD(name) offsetof(Criteria, name)

const Option CRITERIA_OPTIONS[] = {
    { "--exact", NULL, &OPTION_FLAG, FIELD(exact), .help = "allow no difference at all" },
    { "--ignore-levels", "N", &OPTION_NUMBER, FIELD(tolerance.levels),
      "of 255; a pixel that differs by more is a stray (2)", .min = 0, .max = 255 },
    { "--max-stray-pixels", "N", &OPTION_INTEGER, FIELD(tolerance.strays),
      "strays allowed in a picture (sqrt(area) / 8)", .min = 0, .max = INT_MAX },
    { "--max-cluster-pixels", "N", &OPTION_INTEGER, FIELD(tolerance.cluster),
      "strays allowed to touch one another (8)", .min = 0, .max = INT_MAX },
    { "--report", "DIR", &OPTION_TEXT, FIELD(report),
      .help = "write DIR/index.html, to look at the differences" },
    { "--junit", "FILE", &OPTION_TEXT, FIELD(junit), .help = "write the results as JUnit XML" },
    { 0 },
};

bool criteria_prepare(Criteria *criteria)
{
    if (criteria->exact && !tolerance_equal(criteria->tolerance, (Tolerance)TOLERANCE_DEFAULT))
        return fail("--exact allows nothing, so it cannot go with a tolerance");
    if (criteria->exact)
        criteria->tolerance = (Tolerance)TOLERANCE_EXACT;
    return (!criteria->junit || draft_prepare_for(criteria->junit)) &&
           (!criteria->report || report_prepare(criteria->report));
}

Result result_for_trouble(const char *group, const char *name)
{
    const Error *error = error_last();
    return (Result){ g_strdup(group), g_strdup(name), g_strdup(error->message),
                     .log = *error->log ? g_strdup(error->log) : NULL,
                     .judgement.verdict = VERDICT_TROUBLE };
}

char *result_full_name(const Result *result)
{
    return g_strconcat(result->group, *result->group && *result->name ? "/" : "", result->name,
                       NULL);
}

size_t results_count_failed(const Results *results)
{
    size_t failed = 0;
    array_each (result, &results->all)
        failed += !verdict_passes(result->judgement.verdict);
    return failed;
}

static void add_text(json_t *object, const char *key, const char *text)
{
    if (text && *text)
        json_object_set_new(object, key, text_json(text));
}

static json_t *size_json(Size size)
{
    return size.width ? json_pack("[i, i]", size.width, size.height) : NULL;
}

static json_t *result_json(const Result *result)
{
    const Judgement *judgement = &result->judgement;
    const Difference *difference = &judgement->difference;
    json_t *object = json_pack(
        "{s:o, s:o, s:s, s:b, s:o, s:o*, s:o*}", "group", text_json(result->group), "name",
        text_json(result->name), "verdict", verdict_name(judgement->verdict), "passed",
        verdict_passes(judgement->verdict), "message", text_json(result->message), "expected_size",
        size_json(judgement->expected_size), "actual_size", size_json(judgement->actual_size));
    if (judgement->verdict <= VERDICT_DIFFERENT)
        json_object_update_new(
            object,
            json_pack("{s:I, s:I, s:I, s:f, s:o?, s:o?}", "differing_pixels",
                      (json_int_t)difference->differing, "stray_pixels",
                      (json_int_t)difference->strays, "largest_cluster_pixels",
                      (json_int_t)difference->largest_cluster, "worst_levels", difference->worst,
                      "worst_at",
                      difference->differing
                          ? json_pack("[i, i]", difference->worst_x, difference->worst_y)
                          : NULL,
                      "psnr_db", isfinite(difference->psnr) ? json_real(difference->psnr) : NULL));
    add_text(object, "log", result->log);
    add_text(object, "expected", result->expected);
    add_text(object, "actual", result->actual);
    add_text(object, "diff", result->diff);
    add_text(object, "expected_renderer", judgement->expected_renderer);
    add_text(object, "actual_renderer", judgement->actual_renderer);
    add_text(object, "reproduce", result->reproduce);
    add_text(object, "accept", result->accept);
    return object;
}

json_t *results_json(const Results *results)
{
    json_t *all = json_array(), *orphans = json_array();
    array_each (result, &results->all)
        json_array_append_new(all, result_json(result));
    for (guint i = 0; results->orphans && i < results->orphans->len; i++)
        json_array_append_new(orphans, text_json(results->orphans->pdata[i]));
    json_int_t failed = (json_int_t)results_count_failed(results);
    return json_pack("{s:o, s:I, s:I, s:o, s:o}", "title", text_json(results->title), "passed",
                     (json_int_t)results->all.count - failed, "failed", failed, "results", all,
                     "orphans", orphans);
}

int results_conclude(const Results *results, const Criteria *criteria)
{
    if ((criteria->report && !report_write(criteria->report, results)) ||
        (criteria->junit && !junit_write(criteria->junit, results)))
        return STATUS_TROUBLE;
    array_each (result, &results->all) {
        if (result->judgement.verdict == VERDICT_TROUBLE) {
            fail("%s", result->message);
            return STATUS_TROUBLE;
        }
    }
    return results_count_failed(results) ? STATUS_DIFFERENT : STATUS_OK;
}

void results_free(Results *results)
{
    array_each (result, &results->all) {
        char *texts[] = { result->group, result->name,      result->message,
                          result->log,   result->expected,  result->actual,
                          result->diff,  result->reproduce, result->accept };
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
            g_free(texts[i]);
    }
    array_free(&results->all);
    g_clear_pointer(&results->orphans, g_ptr_array_unref);
}
