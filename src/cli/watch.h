// --watch: runs a render in a child process, and again whenever a file that it read changes.
#pragma once

#include "cli/command.h"

// `has_rendered` tells whether an earlier run succeeded. Returns only on trouble.
int watch(int (*render)(GeneralOptions general, bool has_rendered), GeneralOptions general);
