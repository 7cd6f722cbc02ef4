#include "check/junit.h"

#include "base/draft.h"
#include "base/error.h"
#include "base/file.h"
#include "base/printable.h"
#include "base/protect.h"
#include "check/describe.h"

static void on_root(GMarkupParseContext *, const char *name, const char **, const char **,
                    void *is_junit, GError **error)
{
    *(bool *)is_junit = g_str_equal(name, "testsuites") || g_str_equal(name, "testsuite");
    g_set_error_literal(error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT, "enough was read");
}

static bool is_junit_or_empty(const char *path)
{
    enum { HEAD_SIZE = 64 << 10 };
    g_auto(Bytes) head = {};
    g_autofree char *text =
        file_read_start(path, HEAD_SIZE, &head) ? text_from_bytes(head.items, head.count) : nullptr;
    if (!text)
        return false;
    bool is_junit = head.count == 0;
    const GMarkupParser parser = { .start_element = on_root };
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, &is_junit, nullptr);
    g_markup_parse_context_parse(context, text, -1, nullptr);
    return is_junit;
}

bool junit_prepare(const char *path)
{
    if (!protect_allows(path))
        return false;
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !is_folder(path) && !is_junit_or_empty(path))
        return fail("%s is not a JUnit file, so --junit will not replace it", path);
    return draft_prepare_for(path);
}

static void add_attribute(GString *xml, const char *name, const char *value)
{
    g_autofree char *escaped = printable_markup(value);
    g_string_append_printf(xml, " %s=\"%s\"", name, escaped);
}

static void add_detail(GString *xml, const char *label, const char *value)
{
    g_autofree char *escaped = value ? printable_markup(value) : nullptr;
    if (escaped)
        g_string_append_printf(xml, "%s: %s\n", label, escaped);
}

static void add_case(GString *xml, const char *title, const Result *result)
{
    g_autofree char *name = result_full_name(result);
    g_string_append(xml, "    <testcase");
    add_attribute(xml, "classname", title);
    // A test keeps its name, whether its suite is run alone or with others.
    add_attribute(xml, "name", name + (result->suite ? strlen(result->suite) + 1 : 0));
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

static void add_suite(GString *xml, const char *title, const Result *results, size_t count)
{
    size_t failures = 0, errors = 0;
    for (size_t i = 0; i < count; i++) {
        Verdict verdict = results[i].judgement.verdict;
        errors += verdict == VERDICT_TROUBLE;
        failures += verdict != VERDICT_TROUBLE && !verdict_passes(verdict);
    }
    g_string_append(xml, "  <testsuite");
    add_attribute(xml, "name", title);
    g_string_append_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n", count,
                           failures, errors);
    for (size_t i = 0; i < count; i++)
        add_case(xml, title, &results[i]);
    g_string_append(xml, "  </testsuite>\n");
}

bool junit_write(const char *path, const Results *results)
{
    g_autoptr(GString) xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    const Result *first = results->all.items;
    array_each (result, &results->all) {
        if (result < array_last(&results->all) && result[1].suite == first->suite)
            continue;
        add_suite(xml, first->suite ? first->suite : results->title, first,
                  (size_t)(result + 1 - first));
        first = result + 1;
    }
    g_string_append(xml, "</testsuites>\n");
    return junit_prepare(path) && file_replace(path, xml->str, xml->len);
}
