// Options as tables. One row gives an option's name, type, field, range and help, and serves the
// command line, suite files, the recipes in frames, --help and shell completion alike.
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct Option Option;

typedef struct {
    // nullptr for a flag, which takes no value. `text` is copied if it is kept.
    bool (*parse)(const Option *option, const char *text, void *field);
    // Text that parses to the same value, or nullptr if the value is zero. Only recipes need it.
    char *(*format)(const Option *option, const void *field);
} OptionType;

struct Option {
    const char *name; // with its dashes; nullptr ends a table
    const char *value_name;
    const OptionType *type;
    size_t offset; // of the field in the group's target
    const char *help;
    char letter;
    double min, max;
    const char *const *choices;
};

extern const OptionType OPTION_FLAG;    // bool
extern const OptionType OPTION_INTEGER; // int, from min to max
extern const OptionType OPTION_NUMBER;  // double, from min to max
extern const OptionType OPTION_CHOICE;  // an enum that indexes choices
extern const OptionType OPTION_TEXT;    // const char *, interned, not empty
extern const OptionType OPTION_LIST;    // GPtrArray * of strings, made on first use

typedef struct {
    const char *title; // nullptr ends a list of groups
    const Option *options;
    void *target;
} OptionGroup;

// Stores the options among `words` (nullptr-terminated) and adds the other words to `operands`.
bool options_parse(const OptionGroup *groups, char *const *words, GPtrArray *operands);
// By its name or its letter, with the dashes; nullptr if there is none. Of two rows with one name,
// the first counts, so a command can give a shared option its own help.
const Option *options_find(const OptionGroup *groups, const char *name);
// Stores one value; a flag takes nullptr.
bool options_set(const OptionGroup *groups, const char *name, const char *value);
// Adds NAME=VALUE to the field of an OPTION_LIST.
void option_list_add(GPtrArray **list, const char *name, const char *value);
void options_print_help(const OptionGroup *groups, FILE *stream);

// Finds `text` among `choices` in any letter case, taking a space or an underscore for a hyphen.
bool choice_parse(const char *text, const char *const *choices, int *index);
