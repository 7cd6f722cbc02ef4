// Runs COMPOSITE passes.
#pragma once

#include "render/pass_run.h"

void composite_pass_run(const PassRun *run);
// The same for a part of its source, which starts at column `left`.
void composite_pass_lay(const PassRun *run, int left, const Buffer *source);
