// A command of the program, such as `render`. Its help and its completion come from this.
#pragma once

#include "base/options.h"

// The options of every command.
typedef struct {
    bool help, quiet, json;
} GeneralOptions;

enum { MAX_OPTION_GROUPS = 6 };

typedef struct {
    const char *name;
    const char *operands; // as help shows them; one for each word, and more if it ends in "..."
    const char *summary;
    const char *details;                   // paragraphs for its help
    OptionGroup groups[MAX_OPTION_GROUPS]; // their targets are the command's own statics
    // nullptr ends the operands. Returns the exit status. With STATUS_TROUBLE, an error has been
    // recorded.
    int (*run)(char **operands, GeneralOptions general);
} Command;

extern const Command RENDER_COMMAND, SHEET_COMMAND, COMPARE_COMMAND, TEST_COMMAND, LIST_COMMAND,
    INFO_COMMAND, NEW_COMMAND;

// Prints the version, and what each back end has to offer.
int print_version();
