#include "base/number.h"

#include "base/error.h"

#include <math.h>

bool number_parse(const char *text, double min, double max, double *value)
{
    char *end = nullptr;
    double parsed = g_ascii_strtod(text, &end);
    // strtod also takes spaces, hexadecimal, "nan" and "inf".
    if (end == text || *end || text[strspn(text, G_CSET_DIGITS "+-.eE")])
        return fail("%s is not a number", *text ? text : "''");
    if (parsed < min || parsed > max)
        return fail("%s is outside %s..%s", text, number_text(min).text, number_text(max).text);
    *value = parsed + 0.0; // no negative zero
    return true;
}

bool number_parse_list(const char *text, int count, double min, double max, double *values)
{
    g_auto(GStrv) parts = g_strsplit(text, ",", count + 1);
    if ((int)g_strv_length(parts) != count)
        return fail("%s is not %d numbers with commas between them", text, count);
    for (int i = 0; i < count; i++) {
        if (!number_parse(g_strstrip(parts[i]), min, max, &values[i]))
            return fail_within("%s", text);
    }
    return true;
}

bool integer_parse(const char *text, int min, int max, int *value)
{
    g_autoptr(GError) error = nullptr;
    gint64 parsed = 0;
    if (g_ascii_string_to_signed(text, 10, min, max, &parsed, &error)) {
        *value = (int)parsed;
        return true;
    }
    if (error->code == G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS)
        return fail("%s is outside %d..%d", text, min, max);
    return fail("%s is not a whole number", *text ? text : "''");
}

bool seed_parse(const char *text, uint64_t *value)
{
    return g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, value, nullptr) ||
           fail("%s is not a whole number from 0 to %" G_GUINT64_FORMAT, *text ? text : "''",
                UINT64_MAX);
}

static NumberText shortest(double value, bool single)
{
    NumberText result = { "" };
    // Starting with enough digits for the whole part keeps 100 from becoming 1e+02.
    int whole_digits = fabs(value) >= 1 && fabs(value) < 1e15 ? (int)log10(fabs(value)) + 1 : 1;
    for (int digits = whole_digits; digits <= 17; digits++) {
        char format[16];
        g_snprintf(format, sizeof format, "%%.%dg", digits);
        g_ascii_formatd(result.text, sizeof result.text, format, value);
        double back = g_ascii_strtod(result.text, nullptr);
        if (single ? (float)back == (float)value : back == value)
            break;
    }
    return result;
}

NumberText number_text(double value)
{
    return shortest(value, false);
}

NumberText float_text(float value)
{
    return shortest(value, true);
}
