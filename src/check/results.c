#include "check/results.h"

#include "base/error.h"
#include "base/json.h"
#include "check/describe.h"

#include <math.h>

Result result_for_trouble(const char *name)
{
    const Error *error = error_last();
    return (Result){ .name = g_strdup(name),
                     .message = g_strdup(error->message),
                     .log = *error->log ? g_strdup(error->log) : nullptr,
                     .judgement.verdict = VERDICT_TROUBLE };
}

char *result_full_name(const Result *result)
{
    return g_strconcat(result->group, *result->group && *result->name ? "/" : "", result->name,
                       nullptr);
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
        json_object_set_new(object, key, json_from_text(text));
}

static void add_count(json_t *object, const char *key, int64_t count)
{
    if (count)
        json_object_set_new(object, key, json_integer(count));
}

static json_t *size_json(Size size)
{
    return size.width ? json_pack("[i, i]", size.width, size.height) : nullptr;
}

static json_t *difference_json(const Difference *difference)
{
    json_t *worst_at = difference->differing
                           ? json_pack("[i, i]", difference->worst_x, difference->worst_y)
                           : nullptr;
    return json_pack("{s:I, s:I, s:I, s:f, s:o?, s:f, s:o?}", "differing_pixels",
                     (json_int_t)difference->differing, "stray_pixels",
                     (json_int_t)difference->strays, "largest_cluster_pixels",
                     (json_int_t)difference->largest_cluster, "worst_levels", difference->worst,
                     "worst_at", worst_at, "bias_levels", difference->bias, "psnr_db",
                     isfinite(difference->psnr) ? json_real(difference->psnr) : nullptr);
}

static json_t *result_json(const Result *result)
{
    const Judgement *judgement = &result->judgement;
    json_t *object = json_pack(
        "{s:o, s:o, s:s, s:b, s:o, s:o*, s:o*}", "group", json_from_text(result->group), "name",
        json_from_text(result->name), "verdict", verdict_name(judgement->verdict), "passed",
        verdict_passes(judgement->verdict), "message", json_from_text(result->message),
        "expected_size", size_json(judgement->sides[EXPECTED].size), "actual_size",
        size_json(judgement->sides[ACTUAL].size));
    if (judgement->verdict <= VERDICT_DIFFERENT)
        json_object_update_new(object, difference_json(&judgement->difference));
    if (judgement->sides[EXPECTED].frame_count > 1)
        json_object_update_new(object, json_pack("{s:i, s:i, s:i, s:i}", "frame", judgement->frame,
                                                 "frames", judgement->sides[EXPECTED].frame_count,
                                                 "differing_frames", judgement->differing_frames,
                                                 "failing_frames", judgement->failing_frames));
    add_count(object, "ignored_pixels", judgement->ignored);
    add_count(object, "expected_revision", judgement->sides[EXPECTED].revision);
    add_count(object, "actual_revision", judgement->sides[ACTUAL].revision);
    add_text(object, "suite", result->suite);
    add_text(object, "log", result->log);
    add_text(object, "expected", result->expected);
    add_text(object, "actual", result->actual);
    add_text(object, "diff", result->diff);
    add_text(object, "expected_renderer", judgement->sides[EXPECTED].renderer);
    add_text(object, "actual_renderer", judgement->sides[ACTUAL].renderer);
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
        json_array_append_new(orphans, json_from_text(results->orphans->pdata[i]));
    json_int_t failed = (json_int_t)results_count_failed(results);
    return json_pack("{s:o, s:I, s:I, s:o, s:o, s:b}", "title", json_from_text(results->title),
                     "passed", (json_int_t)results->all.count - failed, "failed", failed, "results",
                     all, "orphans", orphans, "pruned", results->orphans_fate == ORPHANS_REMOVED);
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
