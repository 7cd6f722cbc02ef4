#include "cli/complete.h"

#include "scene/scene.h"

// The shell knows best how to list and quote those.
static void offer_files()
{
    puts(":files");
}

static void offer_scenes()
{
    for (const FbScene *const *scene = scene_built_ins(); *scene; scene++)
        printf("%s\t%s\n", (*scene)->name, (*scene)->description);
}

static void offer_values(const Option *option)
{
    // Help spells a few choices out, as in --bits 8|16.
    g_auto(GStrv) spelt = g_strsplit(option->value_name, "|", -1);
    const char *const *choices = spelt[1] ? (const char *const *)spelt : option->choices;
    for (; choices && *choices; choices++)
        puts(*choices);
    if (g_str_equal(option->value_name, "SCENE"))
        offer_scenes();
    if (g_regex_match_simple("FILE|DIR|PATH", option->value_name, 0, 0))
        offer_files();
}

void complete_arguments(const OptionGroup *groups, const char *operands, const char *previous,
                        const char *current)
{
    const Option *waiting = *previous == '-' ? options_find(groups, previous) : nullptr;
    if (waiting && waiting->value_name) {
        offer_values(waiting);
    } else if (*current == '-') {
        for (const OptionGroup *group = groups; group->title; group++) {
            for (const Option *option = group->options; option->name; option++) {
                if (options_find(groups, option->name) == option)
                    printf("%s\t%s\n", option->name, option->help);
            }
        }
    } else if (*operands) {
        if (g_str_has_prefix(operands, "SCENE"))
            offer_scenes();
        offer_files();
    }
}
