// Builds commands for users to paste into a shell.
#pragma once

#include <glib.h>

// Adds one word to a command, quoted as the shell needs.
void shell_add_word(GString *command, const char *word);
// The same for a path in an operand's place, where a leading dash would make it an option.
void shell_add_path(GString *command, const char *path);
