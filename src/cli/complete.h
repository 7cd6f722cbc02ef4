// What a shell may offer for the word being typed. The scripts in tools/completion/ ask for it.
#pragma once

#include "base/options.h"

// Prints one candidate a line, with a tab before its description if it has one. The shell keeps
// those that match. A last line of ":files" asks it to add the names of files. `previous` is the
// word before `current`.
void complete_arguments(const OptionGroup *groups, const char *operands, const char *previous,
                        const char *current);
