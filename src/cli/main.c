#include "base/embedded.h"
#include "base/error.h"
#include "base/json.h"
#include "base/process.h"
#include "base/suggest.h"
#include "cli/command.h"
#include "cli/complete.h"
#include "scene/scene.h"

#include <errno.h>

static const Command *const COMMANDS[] = { &RENDER_COMMAND, &SHEET_COMMAND, &COMPARE_COMMAND,
                                           &TEST_COMMAND,   &LIST_COMMAND,  &INFO_COMMAND,
                                           &NEW_COMMAND };

static const Option GENERAL_OPTIONS[] = {
    { "--quiet", nullptr, &OPTION_FLAG, offsetof(GeneralOptions, quiet),
      "print only errors and what was asked for", .letter = 'q' },
    { "--json", nullptr, &OPTION_FLAG, offsetof(GeneralOptions, json),
      .help = "print the result as JSON" },
    { "--help", nullptr, &OPTION_FLAG, offsetof(GeneralOptions, help), "show this", .letter = 'h' },
    {},
};

static int print_overview(FILE *stream)
{
    fputs("flipbook renders scenes to PNG frames and video, with no display and no GPU.\n\n"
          "Usage: flipbook COMMAND [options]\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        fprintf(stream, "  %-7s %-19s %s\n", COMMANDS[i]->name, COMMANDS[i]->operands,
                COMMANDS[i]->summary);
    fputs(
        "\nTry:\n  flipbook render arcs --frames 120 --seed 7 --size 1080p --out out/arcs\n"
        "  flipbook new mine.c && flipbook render mine.c --out loop.mp4\n\n"
        "`flipbook COMMAND --help` lists a command's options. --version shows the version and the back\n"
        "ends, and --licenses the licence of the built-in fonts.\n"
        "The exit status is 0 for success, 1 if compared pictures differ, and 2 for an error.\n",
        stream);
    return STATUS_OK;
}

static int print_licenses()
{
    printf("flipbook has the DejaVu fonts built in, on these terms.\n\n%s",
           embedded_text("font-license.txt"));
    return STATUS_OK;
}

static const Command *find_command(const char *name)
{
    const char *names[G_N_ELEMENTS(COMMANDS) + 4] = { "--help", "--version", "--licenses" };
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        if (g_str_equal(COMMANDS[i]->name, name))
            return COMMANDS[i];
        names[i + 3] = COMMANDS[i]->name;
    }
    if (*name != '-' && scene_is_file(name))
        fail("%s is not a command; to render it, write `flipbook render` before it", name);
    else
        fail_unknown(*name == '-' ? "option" : "command", name, names);
    return nullptr;
}

static bool has_its_operands(const Command *command, const OptionGroup *groups,
                             const GPtrArray *operands)
{
    g_auto(GStrv) wanted = g_strsplit(command->operands, " ", -1);
    guint count = g_strv_length(wanted);
    if (operands->len < count)
        return fail("%s needs %s; see `flipbook %s --help`", command->name, command->operands,
                    command->name);
    if (operands->len == count || g_str_has_suffix(command->operands, "..."))
        return true;
    const char *extra = operands->pdata[count];
    fail("%s did not expect '%s'", command->name, extra);
    if (strpbrk(extra, "./") && !scene_is_file(extra) && options_find(groups, "--out"))
        return fail_advice("if that is the output, write --out before it");
    return fail_advice("see `flipbook %s --help`", command->name);
}

typedef OptionGroup AllGroups[MAX_OPTION_GROUPS + 2];

static void gather_groups(const Command *command, GeneralOptions *general, AllGroups groups)
{
    size_t count = 0;
    for (; count < MAX_OPTION_GROUPS && command->groups[count].title; count++)
        groups[count] = command->groups[count];
    groups[count] = (OptionGroup){ "General", GENERAL_OPTIONS, general };
    groups[count + 1] = (OptionGroup){};
}

// `words` follow the program's name, and the last is the one being typed.
static int complete(char **words)
{
    guint count = g_strv_length(words);
    if (count < 2 || g_str_equal(*words, "help")) {
        for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
            printf("%s\t%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
        puts("--help\n--version\n--licenses");
        return STATUS_OK;
    }
    const Command *command = find_command(*words);
    if (!command)
        return STATUS_TROUBLE;
    GeneralOptions general;
    AllGroups groups;
    gather_groups(command, &general, groups);
    complete_arguments(groups, command->operands, words[count - 2], words[count - 1]);
    return STATUS_OK;
}

static int run_command(const Command *command, char **words, bool wants_help)
{
    GeneralOptions general = { .help = wants_help };
    AllGroups groups;
    gather_groups(command, &general, groups);

    g_autoptr(GPtrArray) operands = g_ptr_array_new();
    if (!options_parse(groups, words, operands))
        return STATUS_TROUBLE;
    if (general.help) {
        printf("Usage: flipbook %s %s%s[options]\n\n%s\n", command->name, command->operands,
               *command->operands ? " " : "", command->details);
        options_print_help(groups, stdout);
        return STATUS_OK;
    }
    if (!has_its_operands(command, groups, operands))
        return STATUS_TROUBLE;
    g_ptr_array_add(operands, nullptr);
    return command->run((char **)operands->pdata, general);
}

static int dispatch(char **words)
{
    if (!*words) {
        print_overview(stderr);
        fail("no command was given");
        return STATUS_TROUBLE;
    }
    if (g_str_equal(*words, "--version") || g_str_equal(*words, "-V"))
        return print_version();
    if (g_str_equal(*words, "--licenses"))
        return print_licenses();
    if (g_str_equal(*words, "--complete"))
        return complete(words + 1);
    bool wants_help = g_strv_contains((const char *[]){ "--help", "-h", "help", nullptr }, *words);
    if (wants_help && !*++words)
        return print_overview(stdout);
    const Command *command = find_command(*words);
    return command ? run_command(command, words + 1, wants_help) : STATUS_TROUBLE;
}

int main(int argc, char **argv)
{
    process_ask_for_huge_pages(argv);
    process_init();
    int status = dispatch(argv + (argc > 0));
    if (status != STATUS_TROUBLE && (fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        fail_errno("cannot write to standard output");
        status = STATUS_TROUBLE;
    }
    return status == STATUS_TROUBLE ? error_report() : status;
}
