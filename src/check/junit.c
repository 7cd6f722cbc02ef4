#include "check/junit.h"

#include "base/draft.h"
#include "base/printable.h"

static void add_attribute(GString *xml, const char *name, const char *value)
{
    g_autofree char *escaped = text_markup(value);
    g_string_append_printf(xml, " %s=\"%s\"", name, escaped);
}

static void add_detail(GString *xml, const char *label, const char *value)
{
    g_autofree char *escaped = value ? text_markup(value) : NULL;
    if (escaped)
        g_string_append_printf(xml, "%s: %s\n", label, escaped);
}

static void add_case(GString *xml, const Results *results, const Result *result)
{
    g_autofree char *name = result_full_name(result);
    g_string_append(xml, "    <testcase");
    add_attribute(xml, "classname", results->title);
    add_attribute(xml, "name", name);
    Verdict verdict = result->judgement.verdict;
    if (verdict_passes(verdict)) {
        g_string_append(xml, "/>\n");
        return;
    }
    const char *element = verdict == VERDICT_TROUBLE ? "error" : "failure";
    g_string_append_printf(xml, ">\n      <%s", element);
    add_attribute(xml, "type", verdict_name(verdict));
    add_attribute(xml, "message", result->message);
    g_string_append_c(xml, '>');
    add_detail(xml, "problem", result->message);
    add_detail(xml, "expected", result->expected);
    add_detail(xml, "actual", result->actual);
    add_detail(xml, "diff", result->diff);
    add_detail(xml, "reproduce", result->reproduce);
    add_detail(xml, "accept", result->accept);
    g_string_append_printf(xml, "</%s>\n    </testcase>\n", element);
}

bool junit_write(const char *path, const Results *results)
{
    size_t errors = 0;
    array_each (result, &results->all)
        errors += result->judgement.verdict == VERDICT_TROUBLE;
    g_autoptr(GString) xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    add_attribute(xml, "name", results->title);
    g_string_append_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
                           results->all.count, results_count_failed(results) - errors, errors);
    array_each (result, &results->all)
        add_case(xml, results, result);
    g_string_append(xml, "  </testsuite>\n</testsuites>\n");
    return file_replace(path, xml->str, xml->len);
}
