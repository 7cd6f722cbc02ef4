#include "base/options.h"

#include "base/error.h"
#include "base/number.h"
#include "base/suggest.h"

bool choice_parse(const char *text, const char *const *choices, int *index)
{
    g_autofree char *wanted = g_strdelimit(g_strdup(text), " _", '-');
    for (int i = 0; choices[i]; i++) {
        g_autofree char *choice = g_strdelimit(g_strdup(choices[i]), " _", '-');
        if (g_ascii_strcasecmp(wanted, choice) == 0) {
            *index = i;
            return true;
        }
    }
    fail_unknown("choice", text, choices);
    return fail_within("%s", text);
}

static bool parse_integer(const Option *option, const char *text, void *field)
{
    return integer_parse(text, (int)option->min, (int)option->max, field);
}

static char *format_integer(const Option *, const void *field)
{
    int value = *(const int *)field;
    return value ? g_strdup_printf("%d", value) : nullptr;
}

static bool parse_number(const Option *option, const char *text, void *field)
{
    return number_parse(text, option->min, option->max, field);
}

static char *format_number(const Option *, const void *field)
{
    double value = *(const double *)field;
    return value != 0 ? g_strdup(number_text(value).text) : nullptr;
}

static bool parse_choice(const Option *option, const char *text, void *field)
{
    return choice_parse(text, option->choices, field);
}

static char *format_choice(const Option *option, const void *field)
{
    int index = *(const int *)field;
    return index ? g_strdup(option->choices[index]) : nullptr;
}

static bool parse_text(const Option *, const char *text, void *field)
{
    *(const char **)field = g_intern_string(text);
    return *text || fail("'' is empty");
}

static void list_take(GPtrArray **list, char *text)
{
    if (!*list)
        *list = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(*list, text);
}

static bool parse_list(const Option *, const char *text, void *field)
{
    list_take(field, g_strdup(text));
    return true;
}

static char *format_text(const Option *, const void *field)
{
    return g_strdup(*(const char *const *)field);
}

const OptionType OPTION_FLAG = { nullptr, nullptr };
const OptionType OPTION_INTEGER = { parse_integer, format_integer };
const OptionType OPTION_NUMBER = { parse_number, format_number };
const OptionType OPTION_CHOICE = { parse_choice, format_choice };
const OptionType OPTION_TEXT = { parse_text, format_text };
const OptionType OPTION_LIST = { parse_list, nullptr };

typedef struct {
    const Option *option;
    void *field;
} Match;

static Match look_up(const OptionGroup *groups, const char *name)
{
    bool is_letter = strlen(name) == 2;
    for (const OptionGroup *group = groups; group->title; group++) {
        for (const Option *option = group->options; option->name; option++) {
            if (is_letter ? option->letter == name[1] : g_str_equal(option->name, name))
                return (Match){ option, (char *)group->target + option->offset };
        }
    }
    return (Match){};
}

const Option *options_find(const OptionGroup *groups, const char *name)
{
    return look_up(groups, name).option;
}

static bool find(const OptionGroup *groups, const char *name, Match *match)
{
    *match = look_up(groups, name);
    if (match->option)
        return true;
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (const OptionGroup *group = groups; group->title; group++) {
        for (const Option *option = group->options; option->name; option++)
            g_ptr_array_add(known, (void *)option->name);
    }
    g_ptr_array_add(known, nullptr);
    fail_unknown("option", name, (const char *const *)known->pdata);
    return false;
}

static bool store(Match match, const char *value)
{
    const Option *option = match.option;
    if (!option->type->parse) {
        *(bool *)match.field = true;
        return !value || fail("%s takes no value", option->name);
    }
    if (!value)
        return fail("%s needs a value: %s", option->name, option->value_name);
    return option->type->parse(option, value, match.field) ||
           fail("%s %s", option->name, error_last()->message);
}

bool options_set(const OptionGroup *groups, const char *name, const char *value)
{
    Match match;
    return find(groups, name, &match) && store(match, value);
}

bool options_parse(const OptionGroup *groups, char *const *words, GPtrArray *operands)
{
    bool only_operands = false;
    for (; *words; words++) {
        const char *word = *words;
        if (only_operands || word[0] != '-' || !word[1]) {
            g_ptr_array_add(operands, *words);
            continue;
        }
        if (g_str_equal(word, "--")) {
            only_operands = true;
            continue;
        }
        // The value may be joined on: --frames=10, -n10.
        size_t length = word[1] == '-' ? strcspn(word, "=") : 2;
        const char *value = word[length] ? word + length + (word[length] == '=') : nullptr;
        g_autofree char *name = g_strndup(word, length);
        Match match;
        if (!find(groups, name, &match))
            return false;
        if (!value && match.option->type->parse && words[1])
            value = *++words;
        if (!store(match, value))
            return false;
    }
    return true;
}

void options_print_help(const OptionGroup *groups, FILE *stream)
{
    for (const OptionGroup *group = groups; group->title; group++) {
        fprintf(stream, "\n%s:\n", group->title);
        for (const Option *option = group->options; option->name; option++) {
            if (options_find(groups, option->name) != option)
                continue;
            g_autofree char *usage = g_strjoin(" ", option->name, option->value_name, nullptr);
            if (option->letter)
                fprintf(stream, "  -%c, ", option->letter);
            else
                fputs("      ", stream);
            fprintf(stream, "%-25s %s\n", usage, option->help);
        }
    }
}

void option_list_add(GPtrArray **list, const char *name, const char *value)
{
    list_take(list, g_strconcat(name, "=", value, nullptr));
}
